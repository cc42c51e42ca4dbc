package dev.assay.bff;

import dev.assay.bff.assets.WebAssets;
import dev.assay.bff.download.FailingRowsDownload;
import dev.assay.bff.http.Refusal;
import dev.assay.bff.http.Replies;
import dev.assay.bff.http.SecurityHeaders;
import dev.assay.bff.rest.OpenApi;
import dev.assay.bff.rest.Route;
import dev.assay.bff.rest.Transcoder;
import dev.assay.bff.session.Sessions;
import dev.assay.bff.session.SingleSignOn;
import dev.assay.v1.Problem.Reason;
import io.grpc.Status.Code;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.handler.BodyHandler;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;

/** Every address that the service answers, in the order in which they are tried. */
@Singleton
class Routing {
    private static final String API = Route.PREFIX;

    void install(
            @Observes Router router,
            Transcoder transcoder,
            Sessions sessions,
            SingleSignOn singleSignOn,
            FailingRowsDownload download) {
        List<Route> routes = Route.table();
        router.route().handler(new SecurityHeaders());
        router.route("/api/*").handler(BodyHandler.create(false).setMergeFormAttributes(false));
        router.route("/api/*").failureHandler(Replies::failure);

        router.post(API + "/session").handler(sessions::signIn);
        router.get(API + "/session").handler(sessions::current);
        router.delete(API + "/session").handler(sessions::signOut);
        router.get(API + "/session/methods").handler(singleSignOn::methods);
        router.get(API + "/session/oidc").handler(singleSignOn::signIn);
        router.get(API + "/results/:id/failing-rows.csv").handler(download);
        router.get(API + "/openapi.json")
                .handler(context ->
                        Replies.json(context, OpenApi.describe(routes).encode()));
        for (Route route : routes) {
            router.route(HttpMethod.valueOf(route.verb()), API + route.path().replaceAll("\\{(\\w+)}", ":$1"))
                    .handler(context -> transcoder.handle(route, context));
        }
        router.route("/api/*").handler(context -> {
            throw Refusal.of(
                    Code.NOT_FOUND, "", Reason.INVALID, "There is no such route. See " + API + "/openapi.json");
        });

        router.route().method(HttpMethod.GET).method(HttpMethod.HEAD).handler(new WebAssets());
    }
}
