package dev.assay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.v1.Access;
import dev.assay.v1.AccessProto;
import io.grpc.ServiceDescriptor;
import io.grpc.protobuf.ProtoServiceDescriptorSupplier;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Calls every REST route with every kind of credential, and expects what its RPC's descriptor says. */
@ExtendWith(SharedInstallation.class)
class RouteAccessTest {
    private static final String NO_SUCH_RECORD = "999999999";
    private static final int ADMITTED = 200;

    /** In the order: none, revoked, worker, viewer, editor, admin. No other rule may stand behind a route. */
    private static final Map<Access, List<Integer>> EXPECTED = Map.of(
            Access.ACCESS_VIEWER, List.of(401, 401, 403, ADMITTED, ADMITTED, ADMITTED),
            Access.ACCESS_EDITOR, List.of(401, 401, 403, 403, ADMITTED, ADMITTED),
            Access.ACCESS_ADMIN, List.of(401, 401, 403, 403, 403, ADMITTED));

    @Test
    void everyRouteAdmitsExactlyThoseThatItsRuleNames(Installation installation)
            throws IOException, ReflectiveOperationException {
        Rest rest = new Rest(installation);
        String revoked = rest.signInNewUser("ADMIN", "a good password");
        rest.send("DELETE", "/session", revoked, "");
        List<String> tokens = List.of(
                "",
                revoked,
                installation.read("secrets/worker.token"),
                rest.signInNewUser("VIEWER", "a good password"),
                rest.signInNewUser("EDITOR", "a good password"),
                installation.read("admin.token"));
        List<Rest.Route> routes = new ArrayList<>(Rest.Route.all());
        routes.add(new Rest.Route("GET", "/results/{id}/failing-rows.csv", "ResultService", "GetResult"));

        assertThat(routes).hasSizeGreaterThan(50);
        for (Rest.Route route : routes) {
            assertThat(tokens.stream().map(token -> outcome(rest, route, token)))
                    .as("%s", route)
                    .isEqualTo(EXPECTED.get(rule(route)));
        }
    }

    @Test
    void metricsNeedATokenAndHealthDoesNot(Installation installation) {
        for (String service : List.of(installation.address(1), installation.address(3))) {
            assertThat(Http.PLAIN.get(service + "/q/health/ready", "").statusCode())
                    .isEqualTo(200);
            assertThat(Stream.of("", installation.read("secrets/worker.token"), installation.read("metrics.token"))
                            .map(token -> Http.PLAIN
                                    .get(service + "/q/metrics", token)
                                    .statusCode()))
                    .containsExactly(401, 401, 200);
        }
    }

    private static int outcome(Rest rest, Rest.Route route, String token) {
        boolean hasBody = !Set.of("GET", "DELETE").contains(route.verb());
        int status = rest.send(route.verb(), route.pathWith(NO_SUCH_RECORD), token, hasBody ? "{}" : "")
                .statusCode();
        return status == 401 || status == 403 || status >= 500 ? status : ADMITTED;
    }

    private static Access rule(Rest.Route route) throws ReflectiveOperationException {
        ServiceDescriptor service = (ServiceDescriptor) Class.forName("dev.assay.v1." + route.service() + "Grpc")
                .getMethod("getServiceDescriptor")
                .invoke(null);
        return ((ProtoServiceDescriptorSupplier) service.getSchemaDescriptor())
                .getServiceDescriptor()
                .findMethodByName(route.method())
                .getOptions()
                .getExtension(AccessProto.access);
    }
}
