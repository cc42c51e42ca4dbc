package dev.assay.bff.rest;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.MethodDescriptor;
import dev.assay.bff.master.Methods;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RouteTest {
    @Test
    void everyUnaryMethodHasOneRoute() {
        Set<String> ofSessions = Set.of("SignIn", "SignInWithIdToken", "SignOut", "GetCurrentUser");
        List<String> expected = Methods.all().stream()
                .filter(method -> !method.isServerStreaming())
                .map(MethodDescriptor::getName)
                .filter(name -> !ofSessions.contains(name))
                .toList();
        assertThat(Route.table()).map(route -> route.method().getName()).containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void everyFieldCanBeSent() {
        assertThat(Route.table()).allSatisfy(route -> {
            assertThat(route.pathFields()).hasSize(route.path().split("\\{", -1).length - 1);
            assertThat(route.queryFields())
                    .filteredOn(field -> field.getJavaType() == FieldDescriptor.JavaType.MESSAGE)
                    .allMatch(field -> field.getName().equals("update_mask"));
        });
    }
}
