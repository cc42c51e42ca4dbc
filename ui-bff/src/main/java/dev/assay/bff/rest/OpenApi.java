package dev.assay.bff.rest;

import com.google.protobuf.Descriptors.FieldDescriptor;
import dev.assay.bff.master.Methods;
import dev.assay.bff.session.Credentials;
import dev.assay.v1.Problem;
import dev.assay.v1.User;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Locale;

/** Makes the OpenAPI document from the table of routes and the protos' descriptors. */
public final class OpenApi {
    private final Schemas schemas = new Schemas();
    private final JsonObject paths = new JsonObject();

    private OpenApi() {}

    public static JsonObject describe(List<Route> routes) {
        OpenApi api = new OpenApi();
        routes.forEach(api::add);
        api.addRoutesOutsideTheTable();
        return api.document();
    }

    private void addRoutesOutsideTheTable() {
        add(new Route("POST", "/session", Methods.named("AccountService.SignIn"), "*"))
                .put("security", new JsonArray())
                .getJsonObject("responses")
                .put("200", json("The user. The token is set as a cookie", schemas.of(User.getDescriptor())));
        add(new Route("GET", "/session", Methods.named("AccountService.GetCurrentUser"), ""))
                .put("parameters", new JsonArray())
                .getJsonObject("responses")
                .put("204", JsonObject.of("description", "Nobody is signed in"));
        add(new Route("DELETE", "/session", Methods.named("AccountService.SignOut"), ""));
        JsonObject download =
                add(new Route("GET", "/results/{id}/failing-rows.csv", Methods.named("ResultService.GetResult"), ""));
        download.put("operationId", "DownloadFailingRows")
                .getJsonArray("parameters")
                .remove(1);
        download.getJsonObject("responses")
                .put("200", content("The sample of failing rows", "text/csv", Schemas.type("string")))
                .remove("204");
    }

    private JsonObject add(Route route) {
        JsonArray parameters = new JsonArray();
        route.pathFields()
                .forEach(field -> parameters.add(parameter(field, "path").put("required", true)));
        route.queryFields().forEach(field -> parameters.add(parameter(field, "query")));
        JsonObject responses = JsonObject.of(
                "200", json("Done", schemas.of(route.method().getOutputType())),
                "default", JsonObject.of("$ref", "#/components/responses/Refusal"));
        if (route.verb().equals("GET")) {
            parameters.add(
                    JsonObject.of("name", Requests.ALLOW_MISSING, "in", "query", "schema", Schemas.type("boolean")));
            responses.put("204", JsonObject.of("description", "Not found, and `allow_missing` is true"));
        }
        JsonObject operation = new JsonObject()
                .put("operationId", route.method().getName())
                .put("tags", JsonArray.of(route.method().getService().getName()))
                .put("parameters", parameters)
                .put("responses", responses);
        if (!route.body().isEmpty()) {
            JsonObject schema = route.bodyField()
                    .map(schemas::of)
                    .orElseGet(() -> schemas.of(route.method().getInputType()));
            operation.put("requestBody", json("The request", schema));
        }
        JsonObject verbs = paths.getJsonObject(route.path(), new JsonObject());
        paths.put(route.path(), verbs.put(route.verb().toLowerCase(Locale.ROOT), operation));
        return operation;
    }

    private JsonObject parameter(FieldDescriptor field, String place) {
        return JsonObject.of("name", field.getName(), "in", place, "schema", schemas.of(field));
    }

    private JsonObject document() {
        JsonObject refusal = new JsonObject()
                .put("code", Schemas.type("string").put("description", "The name of a gRPC status code"))
                .put("message", Schemas.type("string"))
                .put("problems", Schemas.type("array").put("items", schemas.of(Problem.getDescriptor())));
        JsonObject credentials = new JsonObject()
                .put("token", JsonObject.of("type", "http", "scheme", "bearer"))
                .put("cookie", JsonObject.of("type", "apiKey", "in", "cookie", "name", Credentials.COOKIE));
        JsonObject components = new JsonObject()
                .put("schemas", schemas.components())
                .put(
                        "responses",
                        JsonObject.of(
                                "Refusal",
                                json("Refused", Schemas.type("object").put("properties", refusal))))
                .put("securitySchemes", credentials);
        return new JsonObject()
                .put("openapi", "3.0.3")
                .put("info", JsonObject.of("title", "Assay", "version", "v1"))
                .put("servers", JsonArray.of(JsonObject.of("url", Route.PREFIX)))
                .put(
                        "security",
                        JsonArray.of(JsonObject.of("token", new JsonArray()), JsonObject.of("cookie", new JsonArray())))
                .put("paths", paths)
                .put("components", components);
    }

    private static JsonObject json(String description, JsonObject schema) {
        return content(description, "application/json", schema);
    }

    private static JsonObject content(String description, String mediaType, JsonObject schema) {
        return JsonObject.of(
                "description", description, "content", JsonObject.of(mediaType, JsonObject.of("schema", schema)));
    }
}
