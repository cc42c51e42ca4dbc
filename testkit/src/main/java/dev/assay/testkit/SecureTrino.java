package dev.assay.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The TLS port of {@link TestServer#TRINO}, whose certificate a private authority signed for 127.0.0.1 alone. */
public final class SecureTrino {
    private static final String FOLDER = "ASSAY_TEST_TRINO_FILES";

    private SecureTrino() {}

    public static int port() {
        return Integer.parseInt(read("tls-port"));
    }

    public static String password() {
        return TestServer.TRINO.secret();
    }

    /** A JSON Web Token for the same user. */
    public static String token() {
        return read("token");
    }

    /** The authority's certificate, in PEM. */
    public static String authority() {
        return read("ca.pem");
    }

    private static String read(String file) {
        String folder = System.getenv(FOLDER);
        if (folder == null) {
            throw new IllegalStateException(FOLDER + " is not set: run the tests with bin/test");
        }
        try {
            return Files.readString(Path.of(folder, file)).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
