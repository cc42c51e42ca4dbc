package dev.assay.bff.rest;

import dev.assay.bff.http.Refusal;
import dev.assay.bff.http.Replies;
import dev.assay.bff.master.Master;
import dev.assay.bff.session.Credentials;
import io.grpc.Status.Code;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;

/** Answers a route by calling its method. The master decides who may do what. */
@Singleton
public class Transcoder {
    private final Master master;

    Transcoder(Master master) {
        this.master = master;
    }

    public void handle(Route route, RoutingContext context) {
        String token = Credentials.require(context);
        String allowMissing = context.queryParams().get(Requests.ALLOW_MISSING);
        boolean mayBeMissing = allowMissing != null && Requests.flag(Requests.ALLOW_MISSING, allowMissing);
        master.call(route.method(), Requests.read(route, context), token)
                .andThen(reply -> {
                    if (reply.succeeded()) {
                        Replies.message(context, reply.result());
                    }
                })
                .onFailure(failure -> {
                    if (mayBeMissing && failure instanceof Refusal refusal && refusal.code() == Code.NOT_FOUND) {
                        Replies.nothing(context);
                    } else {
                        context.fail(failure);
                    }
                });
    }
}
