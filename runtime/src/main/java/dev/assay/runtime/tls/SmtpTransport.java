package dev.assay.runtime.tls;

import java.util.Locale;

/** How the mail server is reached, for the monitor and for {@code assay doctor}. */
public record SmtpTransport(int port, Tls tls) {
    private static final String IMPLICIT_TLS_PORT = "465";

    public enum Tls {
        DISABLED("25"),
        PREFERRED("25"),
        STARTTLS("587"),
        IMPLICIT(IMPLICIT_TLS_PORT);

        private final String usualPort;

        Tls(String usualPort) {
            this.usualPort = usualPort;
        }
    }

    /**
     * Reads {@code ASSAY_SMTP_PORT} and {@code ASSAY_SMTP_TLS}, either of which may be empty.
     *
     * @throws IllegalArgumentException that names the variable at fault
     */
    public static SmtpTransport of(String port, String tlsSetting) {
        if (!port.isEmpty() && (!port.matches("[1-9][0-9]{0,4}") || Integer.parseInt(port) > 65_535)) {
            throw new IllegalArgumentException("ASSAY_SMTP_PORT must be a number from 1 to 65535, not " + port);
        }
        Tls tls = tls(tlsSetting, port.equals(IMPLICIT_TLS_PORT));
        return new SmtpTransport(Integer.parseInt(port.isEmpty() ? tls.usualPort : port), tls);
    }

    private static Tls tls(String setting, boolean isImplicitPort) {
        return switch (setting.toLowerCase(Locale.ROOT)) {
            case "disabled", "none", "false" -> Tls.DISABLED;
            case "preferred", "" -> isImplicitPort ? Tls.IMPLICIT : Tls.PREFERRED;
            case "required", "true" -> isImplicitPort ? Tls.IMPLICIT : Tls.STARTTLS;
            case "starttls" -> Tls.STARTTLS;
            case "implicit", "ssl" -> Tls.IMPLICIT;
            default ->
                throw new IllegalArgumentException(
                        "ASSAY_SMTP_TLS must be disabled, preferred, required, starttls or implicit, not " + setting);
        };
    }
}
