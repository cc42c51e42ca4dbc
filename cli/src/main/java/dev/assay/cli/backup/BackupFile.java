package dev.assay.cli.backup;

import dev.assay.cli.CommandFailure;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The format of a backup: SQL in UTF-8, a statement a line, between a first and a last line that mark it as whole.
 * It is gzipped, and read with or without that.
 */
final class BackupFile {
    static final String FIRST_LINE = "-- Assay backup, format 1";
    static final String LAST_LINE = "-- Complete: %d tables, %d rows";
    /** Sent before the statements. They stand in the file too, so that any MySQL client can load it. */
    static final List<String> SETTINGS = List.of(
            "SET NAMES utf8mb4;",
            "SET sql_mode = 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO';",
            "SET foreign_key_checks = 0;");

    private static final Pattern ENDING = Pattern.compile("-- Complete: \\d+ tables, (\\d+) rows");
    private static final Pattern STATEMENT =
            Pattern.compile("(CREATE TABLE|INSERT INTO) `\\w+` \\(.*;", Pattern.DOTALL);
    // A row with a few MEDIUMBLOBs, in hex.
    private static final int MAX_LINE = 100 << 20;
    private static final int GZIP_FIRST_BYTE = 0x1f;

    private BackupFile() {}

    interface Statements {
        void accept(String sql) throws SQLException;
    }

    /** Hands over each statement, and returns the number of rows that the file says it holds. */
    static long read(Path file, Statements statements) throws SQLException {
        long number = 1;
        try (BufferedReader lines = open(file)) {
            String first = Objects.toString(next(lines), "").replace("\uFEFF", "");
            if (!first.equals(FIRST_LINE)) {
                throw new CommandFailure(
                        first.startsWith("-- Assay backup, format ")
                                ? file + " was made by a later release of Assay: restore it with that one"
                                : file + " is not a file that 'assay backup' wrote");
            }
            Long rows = null;
            for (String line = next(lines); line != null; line = next(lines)) {
                number++;
                Matcher ending = ENDING.matcher(line);
                if (rows == null && ending.matches()) {
                    rows = Long.valueOf(ending.group(1));
                } else if (rows == null && STATEMENT.matcher(line).matches()) {
                    statements.accept(line);
                } else if (!line.isBlank() && !SETTINGS.contains(line)) {
                    throw new CommandFailure(file + ", line " + number + ": this is no part of a backup");
                }
            }
            if (rows == null) {
                throw new CommandFailure(file + " is cut short after line " + number);
            }
            return rows;
        } catch (java.nio.file.NoSuchFileException e) {
            throw new CommandFailure(file + ": there is no such file", e);
        } catch (IOException e) {
            throw new CommandFailure(file + " cannot be read after line " + number + ": " + e.getMessage(), e);
        }
    }

    private static BufferedReader open(Path file) throws IOException {
        InputStream bytes = new BufferedInputStream(Files.newInputStream(file));
        bytes.mark(1);
        boolean isPacked = bytes.read() == GZIP_FIRST_BYTE;
        bytes.reset();
        return new BufferedReader(new InputStreamReader(
                isPacked ? new GZIPInputStream(bytes, 1 << 16) : bytes, StandardCharsets.UTF_8.newDecoder()));
    }

    private static @Nullable String next(BufferedReader lines) throws IOException {
        StringBuilder line = new StringBuilder();
        int next = lines.read();
        if (next < 0) {
            return null;
        }
        for (; next >= 0 && next != '\n'; next = lines.read()) {
            if (line.length() == MAX_LINE) {
                throw new IOException("a line is longer than " + MAX_LINE + " characters");
            }
            line.append((char) next);
        }
        return line.toString().stripTrailing();
    }
}
