package dev.assay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A program that has run to its end. */
record Command(int exitCode, String out, String err) {
    static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    static final String ASSAY = Build.assay();

    static Command run(Map<String, String> environment, String program, String... arguments) {
        try {
            Path out = Files.createTempFile("out", ".txt");
            Path err = Files.createTempFile("err", ".txt");
            Process process = builder(environment, program, arguments)
                    .redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start();
            try {
                return new Command(process.waitFor(), Files.readString(out), Files.readString(err));
            } finally {
                process.destroy();
                Files.delete(out);
                Files.delete(err);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    static ProcessBuilder builder(Map<String, String> environment, String program, String... arguments) {
        List<String> line = new ArrayList<>(List.of(program));
        line.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(line);
        // A developer's own settings must not lead a test to their own installation.
        builder.environment().keySet().removeIf(name -> name.matches("ASSAY_(?!DB_PROGRAM|CACHE).*"));
        builder.environment().put("ASSAY_REBUILD", "never");
        builder.environment().putAll(environment);
        return builder;
    }

    Command expect(int expected) {
        assertThat(exitCode).as("exit code after:%n%s%s", out, err).isEqualTo(expected);
        return this;
    }

    /** The output, as a JSON array. */
    List<JsonNode> records() {
        try {
            JsonNode array = new ObjectMapper().readTree(out);
            assertThat(array.isArray()).as("a JSON array: %s%s", out, err).isTrue();
            List<JsonNode> records = new ArrayList<>();
            array.forEach(records::add);
            return records;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One field of each record of the output. */
    List<String> column(String field) {
        return records().stream().map(record -> record.required(field).asText()).toList();
    }
}
