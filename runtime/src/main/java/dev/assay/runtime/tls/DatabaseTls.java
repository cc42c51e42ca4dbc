package dev.assay.runtime.tls;

import java.nio.file.Path;
import java.util.Locale;
import java.util.function.UnaryOperator;

/**
 * How connections to the metadata database are secured, by the services and by the command.
 *
 * @param authorities the absolute path of the certificates to trust, or empty for those that Java trusts
 */
public record DatabaseTls(Mode mode, String authorities) {
    public static final String MODE_VARIABLE = "ASSAY_DB_TLS";
    public static final String AUTHORITIES_VARIABLE = "ASSAY_DB_CA";

    /** No mode falls back to a plain connection. */
    public enum Mode {
        DISABLED,
        /** Encrypted, to whichever server answers. */
        REQUIRED,
        /** Encrypted, to a server whose certificate is trusted and names its host. */
        VERIFY
    }

    public static DatabaseTls disabled() {
        return new DatabaseTls(Mode.DISABLED, "");
    }

    /**
     * Reads the settings that {@code variable} gives, which is empty for one that is not set.
     *
     * @throws IllegalArgumentException that names the variable at fault
     */
    public static DatabaseTls of(UnaryOperator<String> variable) {
        String path = variable.apply(AUTHORITIES_VARIABLE).strip();
        Mode mode = switch (variable.apply(MODE_VARIABLE).strip().toLowerCase(Locale.ROOT)) {
            case "" -> path.isEmpty() ? Mode.DISABLED : Mode.VERIFY;
            case "disabled" -> Mode.DISABLED;
            case "required" -> Mode.REQUIRED;
            case "verify" -> Mode.VERIFY;
            default -> throw new IllegalArgumentException(MODE_VARIABLE + " must be disabled, required or verify");
        };
        if (path.isEmpty()) {
            return new DatabaseTls(mode, "");
        }
        // Whoever names an authority expects the server to be checked against it.
        if (mode != Mode.VERIFY) {
            throw new IllegalArgumentException(
                    AUTHORITIES_VARIABLE + " is set, so " + MODE_VARIABLE + " must be verify");
        }
        return new DatabaseTls(mode, checked(path));
    }

    /** The parameters for the address of MariaDB's JDBC driver. */
    public String jdbcParameters() {
        return switch (mode) {
            case DISABLED -> "sslMode=disable";
            case REQUIRED -> "sslMode=trust";
            case VERIFY -> "sslMode=verify-full" + (authorities.isEmpty() ? "" : "&serverSslCert=" + authorities);
        };
    }

    private static String checked(String path) {
        PemFile.requirePlainCertificates(AUTHORITIES_VARIABLE, path);
        String absolute = Path.of(path).toAbsolutePath().toString();
        // One driver reads it from its address, and the other from a list.
        if (absolute.contains("&") || absolute.contains(",")) {
            throw new IllegalArgumentException(AUTHORITIES_VARIABLE + " must be a path without & or a comma");
        }
        return absolute;
    }
}
