package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AssayTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @Test
    void helpListsEverySubcommand() {
        assertThat(execute("--help")).isZero();
        Assay.SUBCOMMANDS.forEach(name -> assertThat(out.toString()).containsPattern("(?m)^  " + name + " "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            aply                                 | assay apply
            apply                                | --file
            apply -f absent.yml                  | no such file
            get reslts                           | RESULTS
            get tasks --history                  | only to results
            run                                  | DATASET
            run a.b.c --from 2026-01-01          | both --from and --to
            run a.b.c --date 1 --from 2 --to 3   | either --date
            run a.b.c --date=                    | --date is empty
            up --port 65530                      | --port must be from 1 to 65526
            up --port eighty                     | --port
            up --demo --workers 0                | --workers must be from 1
            """)
    void mistakeInUsageIsNamedAndNeverLooksLikeAVerdict(String line, String cause) {
        assertThat(execute(line.split(" "))).isEqualTo(3);
        assertThat(err.toString()).contains(cause).doesNotContain("\tat ");
        assertThat(out.toString()).isEmpty();
    }

    private int execute(String... arguments) {
        return Assay.execute(new PrintWriter(out), new PrintWriter(err), arguments);
    }
}
