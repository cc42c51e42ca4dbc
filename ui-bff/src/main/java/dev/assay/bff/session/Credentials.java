package dev.assay.bff.session;

import dev.assay.bff.http.Refusal;
import dev.assay.v1.Problem.Reason;
import io.grpc.Status.Code;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.util.Optional;

/** Finds the token of a request: a program's in its header, or a browser's in its cookie. */
public final class Credentials {
    public static final String COOKIE = "assay_session";
    private static final String BEARER = "Bearer ";
    private static final String PAGE_HEADER = "X-Requested-With";

    private Credentials() {}

    public static String require(RoutingContext context) {
        return find(context)
                .orElseThrow(() -> Refusal.of(
                        Code.UNAUTHENTICATED, "", Reason.REQUIRED, "Sign in, or send `Authorization: Bearer TOKEN`"));
    }

    static Optional<String> find(RoutingContext context) {
        HttpServerRequest request = context.request();
        String authorization = request.getHeader("Authorization");
        if (authorization != null && authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
            return Optional.of(authorization.substring(BEARER.length()).strip());
        }
        Cookie cookie = request.getCookie(COOKIE);
        if (cookie == null || cookie.getValue().isEmpty()) {
            return Optional.empty();
        }
        // Another origin can add this header only after a CORS preflight, and none is ever granted.
        if (!request.method().equals(HttpMethod.GET) && request.getHeader(PAGE_HEADER) == null) {
            throw Refusal.of(
                    Code.PERMISSION_DENIED,
                    "",
                    Reason.INVALID,
                    "A write with a cookie needs the header " + PAGE_HEADER);
        }
        return Optional.of(cookie.getValue());
    }
}
