package dev.assay.master.account;

import com.google.protobuf.Empty;
import dev.assay.master.access.Caller;
import dev.assay.master.access.PresentedToken;
import dev.assay.master.audit.AuditTrail;
import dev.assay.master.rpc.Page;
import dev.assay.v1.AccountService;
import dev.assay.v1.ApiToken;
import dev.assay.v1.ChangePasswordRequest;
import dev.assay.v1.CreateApiTokenRequest;
import dev.assay.v1.CreateUserRequest;
import dev.assay.v1.DeleteApiTokenRequest;
import dev.assay.v1.DeleteUserRequest;
import dev.assay.v1.GetCurrentUserRequest;
import dev.assay.v1.ListApiTokensRequest;
import dev.assay.v1.ListApiTokensResponse;
import dev.assay.v1.ListAuditEventsRequest;
import dev.assay.v1.ListAuditEventsResponse;
import dev.assay.v1.ListUsersRequest;
import dev.assay.v1.ListUsersResponse;
import dev.assay.v1.SignInRequest;
import dev.assay.v1.SignInResponse;
import dev.assay.v1.SignInWithIdTokenRequest;
import dev.assay.v1.SignOutRequest;
import dev.assay.v1.UpdateUserRequest;
import dev.assay.v1.User;
import io.quarkus.grpc.GrpcService;
import io.smallrye.mutiny.Uni;

/** The RPCs on users, their tokens and the audit log. */
@GrpcService
public class AccountApi implements AccountService {
    private final SignIns signIns;
    private final SingleSignOn singleSignOn;
    private final Users users;
    private final ApiTokens tokens;
    private final AuditTrail auditTrail;

    AccountApi(SignIns signIns, SingleSignOn singleSignOn, Users users, ApiTokens tokens, AuditTrail auditTrail) {
        this.signIns = signIns;
        this.singleSignOn = singleSignOn;
        this.users = users;
        this.tokens = tokens;
        this.auditTrail = auditTrail;
    }

    @Override
    public Uni<SignInResponse> signIn(SignInRequest request) {
        return signIns.signIn(request);
    }

    @Override
    public Uni<SignInResponse> signInWithIdToken(SignInWithIdTokenRequest request) {
        return singleSignOn.signIn(request.getIdToken());
    }

    @Override
    public Uni<Empty> signOut(SignOutRequest request) {
        return signIns.signOut(PresentedToken.current()).replaceWith(Empty.getDefaultInstance());
    }

    @Override
    public Uni<User> getCurrentUser(GetCurrentUserRequest request) {
        return users.get(Caller.current().name());
    }

    @Override
    public Uni<Empty> changePassword(ChangePasswordRequest request) {
        return signIns.changePassword(Caller.current(), PresentedToken.current(), request)
                .replaceWith(Empty.getDefaultInstance());
    }

    @Override
    public Uni<User> createUser(CreateUserRequest request) {
        return users.create(Caller.current(), request.getUser());
    }

    @Override
    public Uni<ListUsersResponse> listUsers(ListUsersRequest request) {
        return users.list(Page.of(request.getPageSize(), request.getPageToken()))
                .map(slice -> ListUsersResponse.newBuilder()
                        .addAllUsers(slice.records())
                        .setNextPageToken(slice.nextPageToken())
                        .build());
    }

    @Override
    public Uni<User> updateUser(UpdateUserRequest request) {
        return users.update(Caller.current(), PresentedToken.current().id(), request);
    }

    @Override
    public Uni<Empty> deleteUser(DeleteUserRequest request) {
        return users.delete(Caller.current(), request.getName()).replaceWith(Empty.getDefaultInstance());
    }

    @Override
    public Uni<ApiToken> createApiToken(CreateApiTokenRequest request) {
        return tokens.create(Caller.current(), request.getApiToken());
    }

    @Override
    public Uni<ListApiTokensResponse> listApiTokens(ListApiTokensRequest request) {
        return tokens.list(Caller.current(), Page.of(request.getPageSize(), request.getPageToken()))
                .map(slice -> ListApiTokensResponse.newBuilder()
                        .addAllApiTokens(slice.records())
                        .setNextPageToken(slice.nextPageToken())
                        .build());
    }

    @Override
    public Uni<Empty> deleteApiToken(DeleteApiTokenRequest request) {
        return tokens.delete(Caller.current(), request.getId()).replaceWith(Empty.getDefaultInstance());
    }

    @Override
    public Uni<ListAuditEventsResponse> listAuditEvents(ListAuditEventsRequest request) {
        return auditTrail
                .list(request.getActor(), Page.of(request.getPageSize(), request.getPageToken()))
                .map(slice -> ListAuditEventsResponse.newBuilder()
                        .addAllAuditEvents(slice.records())
                        .setNextPageToken(slice.nextPageToken())
                        .build());
    }
}
