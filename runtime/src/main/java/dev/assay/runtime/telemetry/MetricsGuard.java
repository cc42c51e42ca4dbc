package dev.assay.runtime.telemetry;

import dev.assay.runtime.settings.Environment;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Instance;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Nothing but health answers without a credential, so metrics need a bearer token. */
@ApplicationScoped
public class MetricsGuard {
    private static final int BEFORE_ROUTES = 100;
    private static final int MIN_TOKEN_LENGTH = 16;
    private static final Pattern BEARER = Pattern.compile("(?i)bearer +(\\S+) *");

    /** A service's own way to admit a token that is not the metrics token. */
    public interface Readers {
        Uni<Boolean> admits(String token);
    }

    void install(@Observes Filters filters, Instance<Readers> readers) {
        String expected = Environment.variable("ASSAY_METRICS_TOKEN");
        if (!expected.isEmpty() && expected.length() < MIN_TOKEN_LENGTH) {
            throw new IllegalArgumentException(
                    "ASSAY_METRICS_TOKEN must have at least " + MIN_TOKEN_LENGTH + " characters");
        }
        Readers others = readers.isResolvable()
                ? readers.get()
                : token -> Uni.createFrom().item(false);
        filters.register(context -> guard(context, expected, others), BEFORE_ROUTES);
    }

    private static void guard(RoutingContext context, String expected, Readers others) {
        if (!context.normalizedPath().startsWith("/q/metrics")) {
            context.next();
            return;
        }
        Matcher bearer = BEARER.matcher(String.valueOf(context.request().getHeader("Authorization")));
        if (!bearer.matches()) {
            refuse(context);
        } else if (MessageDigest.isEqual(
                bearer.group(1).getBytes(StandardCharsets.UTF_8), expected.getBytes(StandardCharsets.UTF_8))) {
            context.next();
        } else {
            others.admits(bearer.group(1))
                    .onFailure()
                    .recoverWithItem(false)
                    .subscribe()
                    .with(admitted -> {
                        if (admitted) {
                            context.next();
                        } else {
                            refuse(context);
                        }
                    });
        }
    }

    private static void refuse(RoutingContext context) {
        context.response()
                .setStatusCode(401)
                .putHeader("WWW-Authenticate", "Bearer")
                .end("Send the header 'Authorization: Bearer TOKEN', with the value of ASSAY_METRICS_TOKEN\n");
    }
}
