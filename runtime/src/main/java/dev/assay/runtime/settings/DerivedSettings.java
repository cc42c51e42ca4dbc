package dev.assay.runtime.settings;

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
            default -> Optional.empty();
        };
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
