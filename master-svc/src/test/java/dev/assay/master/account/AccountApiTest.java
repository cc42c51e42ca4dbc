package dev.assay.master.account;

import static dev.assay.master.Api.refused;
import static dev.assay.master.Api.unique;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.assay.master.Api;
import dev.assay.master.rpc.Times;
import dev.assay.testkit.SettableClock;
import dev.assay.v1.AccountServiceGrpc;
import dev.assay.v1.AccountServiceGrpc.AccountServiceBlockingStub;
import dev.assay.v1.ApiToken;
import dev.assay.v1.ChangePasswordRequest;
import dev.assay.v1.CreateApiTokenRequest;
import dev.assay.v1.CreateUserRequest;
import dev.assay.v1.DeleteApiTokenRequest;
import dev.assay.v1.DeleteUserRequest;
import dev.assay.v1.GetCurrentUserRequest;
import dev.assay.v1.ListApiTokensRequest;
import dev.assay.v1.ListAuditEventsRequest;
import dev.assay.v1.ListAuditEventsResponse;
import dev.assay.v1.ListUsersRequest;
import dev.assay.v1.ListUsersResponse;
import dev.assay.v1.Problem;
import dev.assay.v1.SignInRequest;
import dev.assay.v1.SignOutRequest;
import dev.assay.v1.UpdateUserRequest;
import dev.assay.v1.User;
import io.grpc.Status.Code;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class AccountApiTest {
    private static final String PASSWORD = "correct horse 电池";

    @Inject
    Api api;

    @Inject
    SettableClock clock;

    @Inject
    FirstAdmin firstAdmin;

    @Test
    void firstAdminSignsInWithTheConfiguredPassword() {
        assertEquals(User.Role.ADMIN, whoIs(signIn("admin", Api.ADMIN_PASSWORD)).getRole());
    }

    @Test
    void masterThatLosesTheRaceToSeedChangesNothing() {
        firstAdmin
                .seed(Optional.of("another password"), Optional.of("another-admin-token"))
                .await()
                .indefinitely();

        refused(Code.UNAUTHENTICATED, () -> whoIs("another-admin-token"));
        assertEquals("admin", whoIs(signIn("admin", Api.ADMIN_PASSWORD)).getName());
    }

    @Test
    void badSeedSettingsAreNamed() {
        assertEquals(
                "ASSAY_ADMIN_PASSWORD is required",
                seedError("", "a-long-enough-token").split(":", 2)[0]);
        assertTrue(seedError(PASSWORD, "short").startsWith("ASSAY_ADMIN_TOKEN must be set to at least 16"));
        assertTrue(seedError(PASSWORD, Api.WORKER_TOKEN).contains("must differ from ASSAY_WORKER_TOKEN"));
    }

    @Test
    void nameIsOnePersonInAnyLetterCase() {
        String name = create(unique("Li.Wei"), User.Role.EDITOR).getName();

        assertEquals(
                name,
                whoIs(signIn(" " + name.toUpperCase(Locale.ROOT) + " ", PASSWORD))
                        .getName());
        refused(Code.ALREADY_EXISTS, () -> create(name.toLowerCase(Locale.ROOT), User.Role.VIEWER));
    }

    @Test
    void unknownNameAndWrongPasswordLookAlikeUpToTheLimit() {
        String known = addUser();
        String unknown = unique("nobody");
        for (int attempt = 0; attempt < PasswordCheck.MAX_TRIES; attempt++) {
            String padding = " ".repeat(attempt);
            assertEquals(
                    refused(Code.UNAUTHENTICATED, () -> signIn(known + padding, "wrong")),
                    refused(Code.UNAUTHENTICATED, () -> signIn(unknown, "wrong")));
        }

        assertEquals(
                refused(Code.RESOURCE_EXHAUSTED, () -> signIn(known, PASSWORD)),
                refused(Code.RESOURCE_EXHAUSTED, () -> signIn(unknown, PASSWORD)));
        clock.advance(PasswordCheck.WINDOW);
        assertEquals(known, whoIs(signIn(known, PASSWORD)).getName());
    }

    @Test
    void signInEndsWhenItExpiresOrSignsOut() {
        String name = addUser();
        String expiring = signIn(name, PASSWORD);
        String leaving = signIn(name, PASSWORD);

        with(leaving).signOut(SignOutRequest.getDefaultInstance());
        refused(Code.UNAUTHENTICATED, () -> whoIs(leaving));
        clock.advance(SignIns.LIFETIME.minusSeconds(1));
        assertEquals(name, whoIs(expiring).getName());
        clock.advance(Duration.ofSeconds(1));
        refused(Code.UNAUTHENTICATED, () -> whoIs(expiring));
    }

    @Test
    void oldestSignInMakesRoomForANewOne() {
        String name = addUser();
        List<String> tokens = IntStream.rangeClosed(0, SignIns.MAX_PER_USER)
                .mapToObj(index -> signIn(name, PASSWORD))
                .toList();

        refused(Code.UNAUTHENTICATED, () -> whoIs(tokens.get(0)));
        assertEquals(name, whoIs(tokens.get(1)).getName());
    }

    @Test
    void signOutLeavesAnApiTokenAlone() {
        refused(Code.FAILED_PRECONDITION, () -> admin().signOut(SignOutRequest.getDefaultInstance()));
    }

    @Test
    void changedPasswordEndsOtherSignInsOnly() {
        String name = addUser();
        String here = signIn(name, PASSWORD);
        String elsewhere = signIn(name, PASSWORD);
        String program = createToken(here, ApiToken.newBuilder().setName("ci")).getSecret();
        ChangePasswordRequest.Builder change =
                ChangePasswordRequest.newBuilder().setNewPassword("a new password");

        assertEquals(
                List.of("current_password WRONG_CREDENTIALS"),
                invalid(() -> with(here)
                        .changePassword(change.setCurrentPassword("guess").build())));
        with(here).changePassword(change.setCurrentPassword(PASSWORD).build());

        refused(Code.UNAUTHENTICATED, () -> whoIs(elsewhere));
        refused(Code.UNAUTHENTICATED, () -> signIn(name, PASSWORD));
        for (String token : List.of(here, program, signIn(name, "a new password"))) {
            assertEquals(name, whoIs(token).getName());
        }
    }

    @Test
    void resetPasswordEndsSignInsAndKeepsTheRole() {
        String name = addUser();
        String token = signIn(name, PASSWORD);

        update(name, User.newBuilder().setPassword("set by an admin"));

        refused(Code.UNAUTHENTICATED, () -> whoIs(token));
        assertEquals(User.Role.VIEWER, whoIs(signIn(name, "set by an admin")).getRole());
    }

    @Test
    void tokenFollowsItsUsersRoleAndDeletion() {
        String name = addUser();
        String token = signIn(name, PASSWORD);

        update(name, User.newBuilder().setRole(User.Role.EDITOR));
        assertEquals(User.Role.EDITOR, whoIs(token).getRole());
        delete(name);
        refused(Code.UNAUTHENTICATED, () -> whoIs(token));
        refused(Code.NOT_FOUND, () -> delete(name));
    }

    @Test
    void lastAdminStays() {
        delete(create(unique("second"), User.Role.ADMIN).getName());

        assertEquals(
                Problem.Reason.LAST_ADMIN,
                refused(Code.FAILED_PRECONDITION, () -> delete("admin")).get(0).getReason());
        refused(
                Code.FAILED_PRECONDITION,
                () -> update("admin", User.newBuilder().setRole(User.Role.EDITOR)));
        assertEquals(User.Role.ADMIN, whoIs(Api.ADMIN_TOKEN).getRole());
    }

    @Test
    void badUserNamesEveryField() {
        User user = User.newBuilder().setName("<b>").setPassword("short").build();

        assertEquals(
                List.of("user.name INVALID_NAME", "user.role REQUIRED", "user.password WEAK_PASSWORD"),
                invalid(() -> admin().createUser(
                                CreateUserRequest.newBuilder().setUser(user).build())));
        String name = addUser();
        for (String weak : List.of("aaaabbbb", name.toUpperCase(Locale.ROOT))) {
            assertEquals(
                    List.of("user.password WEAK_PASSWORD"),
                    invalid(() -> update(name, User.newBuilder().setPassword(weak))));
        }
    }

    @Test
    void apiTokenIsSeenAndRevokedOnlyByItsUserOrAnAdmin() {
        String owner = signIn(addUser(), PASSWORD);
        String stranger = signIn(addUser(), PASSWORD);
        ApiToken token = createToken(owner, ApiToken.newBuilder().setName("airflow"));
        ApiToken listed = token.toBuilder().clearSecret().build();
        DeleteApiTokenRequest revoke =
                DeleteApiTokenRequest.newBuilder().setId(token.getId()).build();

        assertEquals(List.of(listed), tokensSeenBy(owner));
        assertEquals(List.of(), tokensSeenBy(stranger));
        assertTrue(tokensSeenBy(Api.ADMIN_TOKEN).contains(listed));
        refused(Code.NOT_FOUND, () -> with(stranger).deleteApiToken(revoke));
        admin().deleteApiToken(revoke);
        refused(Code.UNAUTHENTICATED, () -> whoIs(token.getSecret()));
    }

    @Test
    void apiTokenExpires() {
        String name = addUser();
        String owner = signIn(name, PASSWORD);
        ApiToken.Builder wanted = ApiToken.newBuilder()
                .setName("brief")
                .setExpireTime(Times.timestamp(clock.instant().plusSeconds(60)));
        String secret = createToken(owner, wanted).getSecret();

        assertEquals(name, whoIs(secret).getName());
        clock.advance(Duration.ofSeconds(60));
        refused(Code.UNAUTHENTICATED, () -> whoIs(secret));
        assertEquals(List.of("api_token.expire_time INVALID_DATE"), invalid(() -> createToken(owner, wanted)));
    }

    @Test
    void changesAreAuditedAndNoSecretIsStored() {
        String name = addUser();
        String secret = createToken(
                        signIn(name, PASSWORD), ApiToken.newBuilder().setName("ci"))
                .getSecret();
        ListAuditEventsRequest.Builder request =
                ListAuditEventsRequest.newBuilder().setActor(name).setPageSize(1);

        ListAuditEventsResponse first = admin().listAuditEvents(request.build());
        ListAuditEventsResponse second = admin().listAuditEvents(
                        request.setPageToken(first.getNextPageToken()).build());

        assertEquals("api_token.create", first.getAuditEvents(0).getAction());
        assertEquals("user.sign_in", second.getAuditEvents(0).getAction());
        assertEquals("", second.getNextPageToken());
        String stored = api.metadata().column("""
                SELECT password_hash FROM account UNION ALL SELECT secret_hash FROM account_token
                UNION ALL SELECT CONCAT(target, detail) FROM audit_event""").toString();
        assertFalse(stored.contains(secret) || stored.contains(PASSWORD));
    }

    @Test
    void usersArePagedByName() {
        List<String> added = Stream.of("a", "B", "c")
                .map(letter ->
                        create(unique("paged_" + letter), User.Role.VIEWER).getName())
                .toList();
        List<String> names = new ArrayList<>();
        String token = "";
        do {
            ListUsersResponse page = admin().listUsers(ListUsersRequest.newBuilder()
                    .setPageSize(2)
                    .setPageToken(token)
                    .build());
            page.getUsersList().forEach(user -> names.add(user.getName()));
            token = page.getNextPageToken();
        } while (!token.isEmpty());

        assertEquals(added, names.stream().filter(added::contains).toList());
    }

    private String seedError(String password, String token) {
        return String.valueOf(assertThrows(
                        IllegalStateException.class, () -> firstAdmin.seed(Optional.of(password), Optional.of(token)))
                .getMessage());
    }

    private static List<String> invalid(Runnable call) {
        return refused(Code.INVALID_ARGUMENT, call::run).stream()
                .map(problem -> problem.getField() + " " + problem.getReason())
                .toList();
    }

    private String addUser() {
        return create(unique("user"), User.Role.VIEWER).getName();
    }

    private User create(String name, User.Role role) {
        return admin().createUser(CreateUserRequest.newBuilder()
                .setUser(User.newBuilder().setName(name).setRole(role).setPassword(PASSWORD))
                .build());
    }

    private void update(String name, User.Builder user) {
        admin().updateUser(UpdateUserRequest.newBuilder()
                .setName(name)
                .setUser(user)
                .build());
    }

    private void delete(String name) {
        admin().deleteUser(DeleteUserRequest.newBuilder().setName(name).build());
    }

    private String signIn(String name, String password) {
        return api.anonymous(AccountServiceGrpc::newBlockingStub)
                .signIn(SignInRequest.newBuilder()
                        .setName(name)
                        .setPassword(password)
                        .build())
                .getToken();
    }

    private ApiToken createToken(String owner, ApiToken.Builder token) {
        return with(owner)
                .createApiToken(
                        CreateApiTokenRequest.newBuilder().setApiToken(token).build());
    }

    private List<ApiToken> tokensSeenBy(String token) {
        return with(token)
                .listApiTokens(ListApiTokensRequest.getDefaultInstance())
                .getApiTokensList();
    }

    private User whoIs(String token) {
        return with(token).getCurrentUser(GetCurrentUserRequest.getDefaultInstance());
    }

    private AccountServiceBlockingStub admin() {
        return with(Api.ADMIN_TOKEN);
    }

    private AccountServiceBlockingStub with(String token) {
        return api.withToken(token, AccountServiceGrpc::newBlockingStub);
    }
}
