package dev.assay.cli.dbt;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.assay.cli.CommandFailure;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of dbt's files, of a version that can be read. */
record Artifact(Path file, Kind kind, Json metadata) {
    private static final long MAX_BYTES = 2L << 30;
    private static final int MAX_NESTING = 200;
    private static final int MAX_TEXT = 20_000_000;
    private static final Pattern SCHEMA = Pattern.compile(".*/dbt/([\\w-]+)/v(\\d{1,4})(?:\\.json|/.*)");

    enum Kind {
        MANIFEST("manifest.json", "manifest", 7, 12),
        RUN_RESULTS("run_results.json", "run-results", 4, 6);

        private final String fileName;
        private final String schema;
        private final int oldest;
        private final int newest;

        Kind(String fileName, String schema, int oldest, int newest) {
            this.fileName = fileName;
            this.schema = schema;
            this.oldest = oldest;
            this.newest = newest;
        }
    }

    /** Is given each key of an object, with the parser at the start of its value, which it may leave unread. */
    interface FieldReader {
        /** Returns whether to go on. */
        boolean read(String key, JsonParser parser) throws IOException;
    }

    /** A file, or those of a target folder or of a project's folder. */
    static List<Artifact> at(Path path) {
        if (!Files.isDirectory(path)) {
            return List.of(open(path));
        }
        for (Path folder : List.of(path, path.resolve("target"))) {
            List<Artifact> found = Arrays.stream(Kind.values())
                    .map(kind -> folder.resolve(kind.fileName))
                    .filter(Files::exists)
                    .map(Artifact::open)
                    .toList();
            if (!found.isEmpty()) {
                return found;
            }
        }
        throw new CommandFailure(path + " has no manifest.json and no run_results.json. 'dbt parse' writes the first");
    }

    /** Streams through the file's top level. */
    void read(FieldReader reader) {
        read(file, reader);
    }

    static void forEachField(JsonParser parser, FieldReader reader) throws IOException {
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            parser.skipChildren();
            return;
        }
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String key = parser.currentName();
            parser.nextToken();
            if (!reader.read(key, parser)) {
                return;
            }
            parser.skipChildren();
        }
    }

    private static Artifact open(Path file) {
        List<Json> found = new ArrayList<>();
        read(file, (key, parser) -> {
            if (key.equals("metadata")) {
                found.add(Json.read(parser, any -> true));
            }
            return found.isEmpty();
        });
        Json metadata = found.isEmpty() ? Json.NULL : found.get(0);
        Matcher schema = SCHEMA.matcher(metadata.get("dbt_schema_version").text());
        if (!schema.matches()) {
            throw new CommandFailure(file + " was not written by dbt: it has no metadata.dbt_schema_version of dbt's");
        }
        Kind kind = Arrays.stream(Kind.values())
                .filter(known -> known.schema.equals(schema.group(1)))
                .findFirst()
                .orElseThrow(() -> new CommandFailure(
                        file + " is dbt's " + schema.group(1) + " file. Give manifest.json or run_results.json"));
        int version = Integer.parseInt(schema.group(2));
        if (version < kind.oldest || version > kind.newest) {
            throw new CommandFailure(file + " is of schema version " + version + ". Assay reads " + kind.fileName
                    + " of versions " + kind.oldest + " to " + kind.newest + ", which dbt writes from 1.3 on");
        }
        return new Artifact(file, kind, metadata);
    }

    private static void read(Path file, FieldReader reader) {
        JsonFactory factory = JsonFactory.builder()
                // Python writes NaN and Infinity bare.
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(MAX_NESTING)
                        .maxStringLength(MAX_TEXT)
                        .build())
                .build();
        if (!Files.isRegularFile(file)) {
            throw new CommandFailure(file + (Files.exists(file) ? ": not a regular file" : ": no such file"));
        }
        try (JsonParser parser = factory.createParser(Files.newInputStream(file))) {
            if (Files.size(file) > MAX_BYTES) {
                throw new CommandFailure(file + " is larger than the limit of 2 GiB");
            }
            parser.nextToken();
            forEachField(parser, reader);
        } catch (JsonEOFException e) {
            throw new CommandFailure(file + " ends too early. Is dbt still writing it?", e);
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            String place = at == null ? "" : ":" + at.getLineNr() + ":" + at.getColumnNr();
            throw new CommandFailure(
                    file + place + ": cannot read this as JSON: "
                            + e.getOriginalMessage().replaceAll(", from `[^`]*`", ""),
                    e);
        } catch (AccessDeniedException e) {
            throw new CommandFailure(file + ": permission denied", e);
        } catch (IOException e) {
            throw new CommandFailure(file + ": " + e.getMessage(), e);
        }
    }
}
