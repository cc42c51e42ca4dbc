package dev.assay.engine.sodacl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.check.Check;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RoundTripTest {
    private static final int ROUNDS = 1000;

    @Test
    void printingThenParsingGivesTheSameBareCheck() {
        RandomChecks random = new RandomChecks(1);
        for (int round = 0; round < ROUNDS; round++) {
            Check check = random.check();
            String text = CheckPrinter.print(check);
            assertThat(StoredCheck.bare(text).map(RandomChecks::withoutOrigin))
                    .as(() -> text + StoredCheck.inspect(text).errors())
                    .contains(check);
        }
    }

    @Test
    void printingThenParsingGivesTheSameCheckWithItsDataset() {
        RandomChecks random = new RandomChecks(2);
        for (int round = 0; round < ROUNDS; round++) {
            Check check = random.check().withDataset(random.dataset());
            String text = CheckPrinter.print(check);
            Parsed parsed = SodaClParser.parse(text, Variables.verbatim());
            assertThat(parsed.errors()).as(text).isEmpty();
            assertThat(parsed.suite().checks())
                    .as(text)
                    .map(RandomChecks::withoutOrigin)
                    .containsExactly(check);
        }
    }

    @Test
    void damagedFilesNeverCrashTheParser() throws IOException {
        Random random = new Random(3);
        RandomChecks pieces = new RandomChecks(4);
        for (String name : List.of("metrics", "tables", "queries", "bare")) {
            String clean = Files.readString(Path.of("src/test/resources/sodacl", name + ".yml"));
            assertThat(CheckFiles.split(clean, "shop", List.of("stg_a")).errors())
                    .isEmpty();
            for (int round = 0; round < 100; round++) {
                int start = random.nextInt(clean.length());
                int end = Math.min(clean.length(), start + random.nextInt(8));
                String damaged = clean.substring(0, start) + pieces.anyText() + clean.substring(end);
                ParserFuzzTarget.fuzzerTestOneInput(damaged.getBytes(StandardCharsets.UTF_8));
            }
        }
    }
}
