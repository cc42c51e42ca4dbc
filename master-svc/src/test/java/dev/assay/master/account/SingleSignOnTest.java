package dev.assay.master.account;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.master.Api;
import dev.assay.testkit.IdentityProviderStandIn;
import dev.assay.testkit.SettableClock;
import dev.assay.v1.AccountServiceGrpc;
import dev.assay.v1.GetCurrentUserRequest;
import dev.assay.v1.SignInRequest;
import dev.assay.v1.SignInResponse;
import dev.assay.v1.SignInWithIdTokenRequest;
import dev.assay.v1.UpdateUserRequest;
import dev.assay.v1.User;
import io.grpc.Status;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuarkusTest
class SingleSignOnTest {
    private final String name = Api.unique("external");

    @Inject
    Api api;

    @Inject
    SettableClock clock;

    IdentityProviderStandIn provider;

    @Test
    void firstSignInMakesTheUserAndLaterOnesFollowTheProvidersGroups() {
        User first = signIn(token(claims(name, "staff"))).getUser();
        SignInResponse second = signIn(token(claims(name, "data-team")));

        assertThat(first.getRole()).isEqualTo(User.Role.VIEWER);
        assertThat(first.getIsExternal()).isTrue();
        assertThat(api.withToken(second.getToken(), AccountServiceGrpc::newBlockingStub)
                        .getCurrentUser(GetCurrentUserRequest.getDefaultInstance()))
                .isEqualTo(first.toBuilder().setRole(User.Role.EDITOR).build());
    }

    @Test
    void addressGivesARoleOnlyIfItIsVerified() {
        String claims = claims(name, "outsiders") + ",\"email\":\"Analyst@example.com\",\"email_verified\":";

        Api.refused(Status.Code.PERMISSION_DENIED, () -> signIn(token(claims + false)));
        assertThat(signIn(token(claims + true)).getUser().getRole()).isEqualTo(User.Role.EDITOR);
    }

    @Test
    void localAccountOfTheSameNameIsNeverTakenOver() {
        Api.refused(Status.Code.ALREADY_EXISTS, () -> signIn(token(claims("Admin", "staff"))));
    }

    @Test
    void externalUserCannotBeGivenAPassword() {
        signIn(token(claims(name, "staff")));

        Api.refused(
                Status.Code.FAILED_PRECONDITION,
                () -> api.admin(AccountServiceGrpc::newBlockingStub)
                        .updateUser(UpdateUserRequest.newBuilder()
                                .setName(name)
                                .setUser(User.newBuilder().setPassword("a good password"))
                                .build()));
        Api.refused(
                Status.Code.UNAUTHENTICATED,
                () -> api.anonymous(AccountServiceGrpc::newBlockingStub)
                        .signIn(SignInRequest.newBuilder()
                                .setName(name)
                                .setPassword("a good password")
                                .build()));
    }

    @Test
    void onlyAFreshTokenOfThisProviderForThisClientCounts() {
        String claims = claims(name, "staff");
        String client = IdentityProviderStandIn.CLIENT_ID;
        String unsignedHeader = Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString("{\"alg\":\"none\"}".getBytes(StandardCharsets.UTF_8));
        try (IdentityProviderStandIn impostor = new IdentityProviderStandIn()) {
            for (String token : List.of(
                    "no token",
                    unsignedHeader + "." + token(claims).split("\\.")[1] + ".",
                    impostor.idToken(provider.issuer(), client, clock.instant(), claims),
                    provider.idToken(impostor.issuer(), client, clock.instant(), claims),
                    provider.idToken(provider.issuer(), "another-app", clock.instant(), claims),
                    provider.idToken(provider.issuer(), client, clock.instant().minusSeconds(600), claims))) {
                assertThat(Api.refused(Status.Code.UNAUTHENTICATED, () -> signIn(token))
                                .toString())
                        .doesNotContain(token);
            }
        }
    }

    private String claims(String userName, String group) {
        return "\"sub\":\"id of %s\",\"preferred_username\":\"%s\",\"groups\":[\"%s\"]"
                .formatted(name, userName, group);
    }

    private String token(String claims) {
        return provider.idToken(provider.issuer(), IdentityProviderStandIn.CLIENT_ID, clock.instant(), claims);
    }

    private SignInResponse signIn(String idToken) {
        return api.anonymous(AccountServiceGrpc::newBlockingStub)
                .signInWithIdToken(SignInWithIdTokenRequest.newBuilder()
                        .setIdToken(idToken)
                        .build());
    }
}
