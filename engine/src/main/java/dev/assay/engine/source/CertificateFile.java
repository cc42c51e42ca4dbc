package dev.assay.engine.source;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;

/** Lends a source's ca_cert to a driver that reads an authority's certificate only from a file. */
final class CertificateFile {
    /** Connects, trusting the certificate in a file that is gone afterwards. */
    @FunctionalInterface
    interface Login {
        Connection open(String path) throws SQLException;
    }

    private CertificateFile() {}

    static Connection lend(SourceSettings settings, Login login) throws SQLException {
        try {
            Path file = Files.createTempFile("assay-ca", ".pem");
            try {
                return login.open(
                        Files.writeString(file, settings.caCertificate()).toString());
            } finally {
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            throw new SourceException(
                    SourceException.Kind.INTERNAL, "Cannot write ca_cert to a temporary file: " + e.getMessage());
        }
    }
}
