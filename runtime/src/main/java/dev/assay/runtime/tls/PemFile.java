package dev.assay.runtime.tls;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** A PEM file that a variable names. One that will not do throws an {@link IllegalArgumentException} saying why. */
public record PemFile(String text) {
    private static final long MAX_BYTES = 1 << 20;
    private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

    public static PemFile certificates(String variable, String path) {
        return read(variable, path, "CERTIFICATE", "holds no certificate in PEM");
    }

    /** For a file that a library reads by itself, which would pass over a certificate behind a byte order mark. */
    static void requirePlainCertificates(String variable, String path) {
        certificates(variable, path);
        if (content(variable, path).startsWith(BYTE_ORDER_MARK)) {
            throw new IllegalArgumentException(
                    variable + ": " + path + " starts with a byte order mark; save it without one");
        }
    }

    static PemFile privateKey(String variable, String path) {
        return read(
                variable,
                path,
                "PRIVATE KEY",
                "must hold an unencrypted PKCS #8 key, as from: openssl pkcs8 -topk8 -nocrypt -in KEY");
    }

    public InputStream stream() {
        return new ByteArrayInputStream(text.getBytes(StandardCharsets.ISO_8859_1));
    }

    @Override
    public String toString() {
        return "PemFile";
    }

    private static PemFile read(String variable, String path, String label, String otherwise) {
        String text = content(variable, path);
        int start = text.indexOf("-----BEGIN " + label + "-----");
        if (start < 0) {
            throw new IllegalArgumentException(variable + ": " + path + " " + otherwise);
        }
        return new PemFile(text.substring(start));
    }

    private static String content(String variable, String path) {
        try {
            Path file = Path.of(path);
            return Files.size(file) > MAX_BYTES ? "" : Files.readString(file, StandardCharsets.ISO_8859_1);
        } catch (IOException | InvalidPathException e) {
            // The value is not repeated, since people paste the key itself in place of its path.
            throw new IllegalArgumentException(variable + " must be the path of a file that this user can read");
        }
    }
}
