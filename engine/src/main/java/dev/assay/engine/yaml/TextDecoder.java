package dev.assay.engine.yaml;

import dev.assay.engine.check.Location;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Turns the bytes of a text file into text with {@code \n} line ends. It reads UTF-8, UTF-16 and UTF-32. */
public final class TextDecoder {
    /** The largest file. */
    public static final int MAX_BYTES = 4 * 1024 * 1024;

    private TextDecoder() {}

    /**
     * Reads a file.
     *
     * @throws InvalidInput if it cannot be read, is too large or is not Unicode
     */
    public static String read(Path file) {
        return read(file, MAX_BYTES);
    }

    /** The same, for a kind of file that has another limit, which is a whole number of MiB. */
    public static String read(Path file, int maxBytes) {
        Location start = new Location(file.toString(), 1, 1);
        if (Files.isDirectory(file)) {
            throw new InvalidInput(start, "This is a folder, not a file");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return decode(file.toString(), in.readNBytes(maxBytes + 1), maxBytes);
        } catch (NoSuchFileException e) {
            throw new InvalidInput(start, "There is no such file");
        } catch (AccessDeniedException e) {
            throw new InvalidInput(start, "This user may not read the file");
        } catch (IOException e) {
            throw new InvalidInput(start, "The file cannot be read: " + e.getMessage());
        }
    }

    /**
     * Decodes the content of {@code file}, whose name serves only for messages.
     *
     * @throws InvalidInput if it is too large or is not Unicode
     */
    public static String decode(String file, byte[] bytes) {
        return decode(file, bytes, MAX_BYTES);
    }

    /** The same, for a kind of file that has another limit, which is a whole number of MiB. */
    public static String decode(String file, byte[] bytes, int maxBytes) {
        if (bytes.length > maxBytes) {
            throw new InvalidInput(
                    new Location(file, 1, 1),
                    "The file is larger than the limit of " + (maxBytes >> 20) + " MiB: split it");
        }
        Charset charset = charsetOf(bytes);
        CharBuffer text = CharBuffer.allocate(bytes.length);
        CoderResult result = charset.newDecoder().decode(ByteBuffer.wrap(bytes), text, true);
        String decoded = normalize(text.flip().toString());
        if (result.isError()) {
            throw new InvalidInput(
                    locate(file, decoded, decoded.length()),
                    "The file is not valid " + charset + " from here on. It may be in an encoding such as GBK or"
                            + " Windows-1252: save it as UTF-8");
        }
        return decoded;
    }

    /** Drops byte order marks and a DOS end-of-file mark, and makes every line end {@code \n}. */
    public static String normalize(String text) {
        int start = 0;
        while (text.startsWith("\uFEFF", start)) {
            start++;
        }
        int end = text.endsWith("\u001A") ? text.length() - 1 : text.length();
        // Files joined with cat keep a mark at the start of each part.
        return text.substring(start, end)
                .replace("\r\n", "\n")
                .replace('\r', '\n')
                .replace("\n\uFEFF", "\n");
    }

    static Location locate(String file, String text, int offset) {
        int lineStart = text.lastIndexOf('\n', offset - 1) + 1;
        long breaks = text.chars()
                .limit(lineStart)
                .filter(character -> character == '\n')
                .count();
        return new Location(file, (int) breaks + 1, text.codePointCount(lineStart, offset) + 1);
    }

    // YAML's own rule: without a mark, the zero bytes of a first ASCII character tell the encoding.
    private static Charset charsetOf(byte[] bytes) {
        int first = byteAt(bytes, 0);
        int second = byteAt(bytes, 1);
        boolean littleEndian = (first == 0xFF && second == 0xFE) || (first > 0 && second == 0);
        if (littleEndian) {
            boolean wide = byteAt(bytes, 2) == 0 && byteAt(bytes, 3) == 0;
            return wide ? Charset.forName("UTF-32LE") : StandardCharsets.UTF_16LE;
        }
        if (first == 0 && second == 0) {
            return Charset.forName("UTF-32BE");
        }
        return (first == 0xFE && second == 0xFF) || first == 0 ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_8;
    }

    private static int byteAt(byte[] bytes, int index) {
        return index < bytes.length ? bytes[index] & 0xFF : -1;
    }
}
