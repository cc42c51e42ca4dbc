package dev.assay.bff.http;

import io.vertx.core.Handler;
import io.vertx.ext.web.RoutingContext;

/** Keeps the page to its own files, and out of other sites' frames. */
public final class SecurityHeaders implements Handler<RoutingContext> {
    // Ant Design and CodeMirror write their styles at run time. Scripts get no such exception.
    private static final String POLICY = "default-src 'self'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
            + "img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

    @Override
    public void handle(RoutingContext context) {
        context.response()
                .putHeader("Content-Security-Policy", POLICY)
                .putHeader("X-Content-Type-Options", "nosniff")
                .putHeader("Referrer-Policy", "same-origin")
                .putHeader("Cache-Control", "no-store");
        context.next();
    }
}
