package dev.assay.monitor.channel;

import dev.assay.runtime.tls.SmtpTransport;
import io.smallrye.config.ConfigSourceInterceptor;
import io.smallrye.config.ConfigSourceInterceptorContext;
import io.smallrye.config.ConfigValue;
import io.smallrye.config.Priorities;
import jakarta.annotation.Priority;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Derives the mailer's port and its two TLS switches from {@code ASSAY_SMTP_PORT} and {@code ASSAY_SMTP_TLS}. */
@Priority(Priorities.LIBRARY + 250)
public class SmtpSettings implements ConfigSourceInterceptor {
    private static final long serialVersionUID = 1L;
    private static final String PREFIX = "assay.smtp.";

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
        SmtpTransport transport = SmtpTransport.of(port, tlsSetting);
        return Map.of(
                "port",
                Integer.toString(transport.port()),
                "implicit-tls",
                Boolean.toString(transport.tls() == SmtpTransport.Tls.IMPLICIT),
                "start-tls",
                switch (transport.tls()) {
                    case DISABLED, IMPLICIT -> "DISABLED";
                    case PREFERRED -> "OPTIONAL";
                    case STARTTLS -> "REQUIRED";
                });
    }

    private static String setting(ConfigSourceInterceptorContext context, String name) {
        ConfigValue setting = context.proceed(name);
        return setting == null || setting.getValue() == null
                ? ""
                : setting.getValue().strip();
    }
}
