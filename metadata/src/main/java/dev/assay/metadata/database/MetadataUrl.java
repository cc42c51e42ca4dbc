package dev.assay.metadata.database;

import io.smallrye.config.ConfigSourceInterceptor;
import io.smallrye.config.ConfigSourceInterceptorContext;
import io.smallrye.config.ConfigValue;
import io.smallrye.config.Priorities;
import jakarta.annotation.Priority;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Derives Flyway's JDBC address from {@code ASSAY_DB_URL}, so that one setting serves both drivers. */
@Priority(Priorities.LIBRARY + 250)
public class MetadataUrl implements ConfigSourceInterceptor {
    private static final long serialVersionUID = 1L;
    private static final String JDBC_URL = "assay.db.jdbc-url";
    private static final String REACTIVE_URL = "assay.db.reactive-url";
    private static final Pattern FORM = Pattern.compile("(?:jdbc:)?(?:mysql|mariadb)://([^/@?]+/[^/?]+)");

    @Override
    public @Nullable ConfigValue getValue(ConfigSourceInterceptorContext context, String name) {
        if (!name.equals(JDBC_URL) && !name.equals(REACTIVE_URL)) {
            return context.proceed(name);
        }
        ConfigValue url = context.proceed("ASSAY_DB_URL");
        if (url == null || url.getValue() == null) {
            return null;
        }
        String location = location(url.getValue());
        return url.withName(name)
                .withValue(
                        name.equals(JDBC_URL)
                                ? "jdbc:mariadb://" + location + "?allowPublicKeyRetrieval=true"
                                : "mysql://" + location);
    }

    private static String location(String url) {
        Matcher form = FORM.matcher(url.strip());
        if (!form.matches()) {
            // The value is not repeated, since people put passwords in such addresses.
            throw new IllegalArgumentException("ASSAY_DB_URL must have the form mysql://HOST:PORT/DATABASE");
        }
        return form.group(1);
    }
}
