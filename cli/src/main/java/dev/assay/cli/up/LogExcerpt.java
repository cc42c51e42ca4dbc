package dev.assay.cli.up;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The end of a process's log, for a person to read. */
final class LogExcerpt {
    private static final int LINES = 8;
    private static final int BYTES = 1 << 20;
    private static final Set<String> WORTH_SHOWING = Set.of("message", "stackTrace");

    private LogExcerpt() {}

    /** Without the frames of stack traces. */
    static String of(Path log) {
        try {
            List<String> lines = lastLines(log)
                    .flatMap(line -> words(line).lines())
                    .filter(line -> !line.isBlank() && !line.startsWith("\t"))
                    .toList();
            return lines.subList(Math.max(0, lines.size() - LINES), lines.size()).stream()
                    .collect(Collectors.joining("\n  ", "The end of " + log + ":\n  ", ""));
        } catch (IOException e) {
            return "See " + log;
        }
    }

    private static Stream<String> lastLines(Path log) throws IOException {
        try (InputStream input = Files.newInputStream(log)) {
            long skipped = Math.max(0, Files.size(log) - BYTES);
            input.skipNBytes(skipped);
            // The first line of a cut log lacks its start.
            return new String(input.readNBytes(BYTES), StandardCharsets.UTF_8)
                    .lines()
                    .skip(skipped > 0 ? 1 : 0);
        }
    }

    private static String words(String line) {
        if (!line.startsWith("{")) {
            return line;
        }
        StringBuilder words = new StringBuilder();
        try (JsonParser json = new JsonFactory().createParser(line)) {
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                if (token == JsonToken.VALUE_STRING && WORTH_SHOWING.contains(String.valueOf(json.currentName()))) {
                    words.append(json.getText()).append('\n');
                }
            }
            return words.toString();
        } catch (IOException e) {
            return line;
        }
    }
}
