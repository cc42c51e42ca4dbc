package dev.assay.cli.up;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The end of a process's log, for a person to read. */
final class LogExcerpt {
    private static final int LINES = 8;
    private static final Set<String> WORTH_SHOWING = Set.of("message", "stackTrace");

    private LogExcerpt() {}

    /** Without the frames of stack traces. */
    static String of(Path log) {
        try {
            List<String> lines = new String(Files.readAllBytes(log), StandardCharsets.UTF_8)
                    .lines()
                    .flatMap(line -> words(line).lines())
                    .filter(line -> !line.isBlank() && !line.startsWith("\t"))
                    .toList();
            return lines.subList(Math.max(0, lines.size() - LINES), lines.size()).stream()
                    .collect(Collectors.joining("\n  ", "The end of " + log + ":\n  ", ""));
        } catch (IOException e) {
            return "See " + log;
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
