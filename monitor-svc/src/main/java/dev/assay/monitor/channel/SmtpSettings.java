package dev.assay.monitor.channel;

import io.smallrye.config.ConfigSourceInterceptor;
import io.smallrye.config.ConfigSourceInterceptorContext;
import io.smallrye.config.ConfigValue;
import io.smallrye.config.Priorities;
import jakarta.annotation.Priority;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Derives the mailer's port and its two TLS switches from {@code ASSAY_SMTP_PORT} and {@code ASSAY_SMTP_TLS}. */
@Priority(Priorities.LIBRARY + 250)
public class SmtpSettings implements ConfigSourceInterceptor {
    private static final long serialVersionUID = 1L;
    private static final String PREFIX = "assay.smtp.";
    private static final String IMPLICIT_TLS_PORT = "465";

    private enum Tls {
        DISABLED("25", "DISABLED"),
        PREFERRED("25", "OPTIONAL"),
        STARTTLS("587", "REQUIRED"),
        IMPLICIT(IMPLICIT_TLS_PORT, "DISABLED");

        private final String usualPort;
        private final String startTls;

        Tls(String usualPort, String startTls) {
            this.usualPort = usualPort;
            this.startTls = startTls;
        }
    }

    @Override
    public @Nullable ConfigValue getValue(ConfigSourceInterceptorContext context, String name) {
        if (!name.startsWith(PREFIX)) {
            return context.proceed(name);
        }
        String value = derive(setting(context, "ASSAY_SMTP_PORT"), setting(context, "ASSAY_SMTP_TLS"))
                .get(name.substring(PREFIX.length()));
        return value == null
                ? null
                : ConfigValue.builder().withName(name).withValue(value).build();
    }

    static Map<String, String> derive(String port, String tlsSetting) {
        if (!port.isEmpty() && (!port.matches("[1-9][0-9]{0,4}") || Integer.parseInt(port) > 65_535)) {
            throw new IllegalArgumentException("ASSAY_SMTP_PORT must be a number from 1 to 65535, not " + port);
        }
        Tls tls = tls(tlsSetting, port.equals(IMPLICIT_TLS_PORT));
        return Map.of(
                "port",
                port.isEmpty() ? tls.usualPort : port,
                "implicit-tls",
                Boolean.toString(tls == Tls.IMPLICIT),
                "start-tls",
                tls.startTls);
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

    private static String setting(ConfigSourceInterceptorContext context, String name) {
        ConfigValue setting = context.proceed(name);
        return setting == null || setting.getValue() == null
                ? ""
                : setting.getValue().strip();
    }
}
