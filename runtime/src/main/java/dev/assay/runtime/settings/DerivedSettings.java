package dev.assay.runtime.settings;

import dev.assay.runtime.tls.DatabaseTls;
import io.smallrye.config.ConfigSourceInterceptor;
import io.smallrye.config.ConfigSourceInterceptorContext;
import io.smallrye.config.ConfigValue;
import io.smallrye.config.Priorities;
import jakarta.annotation.Priority;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Derives Quarkus's switches from Assay's variables, so that one variable turns a feature on. */
@Priority(Priorities.LIBRARY + 250)
public class DerivedSettings implements ConfigSourceInterceptor {
    private static final long serialVersionUID = 1L;

    @Override
    public @Nullable ConfigValue getValue(ConfigSourceInterceptorContext context, String name) {
        if (!name.startsWith("assay.derived.")) {
            return context.proceed(name);
        }
        return derive(name, variable -> {
                    ConfigValue found = context.proceed(variable);
                    return found == null || found.getValue() == null
                            ? ""
                            : found.getValue().strip();
                })
                .map(value ->
                        ConfigValue.builder().withName(name).withValue(value).build())
                .orElse(null);
    }

    static Optional<String> derive(String name, UnaryOperator<String> variable) {
        return switch (name) {
            case "assay.derived.insecure-requests" -> Optional.of(servesTls(variable) ? "disabled" : "enabled");
            case "assay.derived.json-logs" -> Optional.of(Boolean.toString(logsJson(variable)));
            case "assay.derived.no-traces" ->
                Optional.of(
                        Boolean.toString(variable.apply("ASSAY_TRACES_ENDPOINT").isEmpty()));
            case "assay.derived.single-sign-on" ->
                Optional.of(
                        Boolean.toString(!variable.apply("ASSAY_OIDC_ISSUER").isEmpty()));
            case "assay.derived.redirect-address" ->
                Optional.of(variable.apply("ASSAY_PUBLIC_URL").replaceFirst("/+$", "") + "/api/v1/session/oidc");
            case "assay.derived.db-jdbc-tls" ->
                Optional.of(DatabaseTls.of(variable).jdbcParameters());
            // Vert.x's own modes for verifying cannot use the authorities that Java trusts. This one verifies too,
            // unless it is told to trust all.
            case "assay.derived.db-ssl-mode" ->
                Optional.of(databaseTlsIs(DatabaseTls.Mode.DISABLED, variable) ? "disabled" : "required");
            case "assay.derived.db-trust-all" ->
                Optional.of(Boolean.toString(databaseTlsIs(DatabaseTls.Mode.REQUIRED, variable)));
            case "assay.derived.db-host-check" ->
                Optional.of(databaseTlsIs(DatabaseTls.Mode.VERIFY, variable) ? "HTTPS" : "NONE");
            case "assay.derived.db-has-authorities" ->
                Optional.of(
                        Boolean.toString(!DatabaseTls.of(variable).authorities().isEmpty()));
            default -> Optional.empty();
        };
    }

    private static boolean databaseTlsIs(DatabaseTls.Mode mode, UnaryOperator<String> variable) {
        return DatabaseTls.of(variable).mode() == mode;
    }

    private static boolean servesTls(UnaryOperator<String> variable) {
        boolean hasCertificate = !variable.apply("ASSAY_TLS_CERT").isEmpty();
        if (hasCertificate == variable.apply("ASSAY_TLS_KEY").isEmpty()) {
            throw new IllegalArgumentException("Set both ASSAY_TLS_CERT and ASSAY_TLS_KEY, or neither");
        }
        if (!hasCertificate && !variable.apply("ASSAY_TLS_CLIENT_CA").isEmpty()) {
            throw new IllegalArgumentException("ASSAY_TLS_CLIENT_CA needs ASSAY_TLS_CERT and ASSAY_TLS_KEY");
        }
        return hasCertificate;
    }

    private static boolean logsJson(UnaryOperator<String> variable) {
        return switch (variable.apply("ASSAY_LOG_FORMAT").toLowerCase(Locale.ROOT)) {
            case "", "json" -> true;
            case "text" -> false;
            default -> throw new IllegalArgumentException("ASSAY_LOG_FORMAT must be json or text");
        };
    }
}
