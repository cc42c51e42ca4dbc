package dev.assay.bff.session;

import com.google.protobuf.Descriptors.MethodDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Empty;
import com.google.protobuf.Message;
import dev.assay.bff.Settings;
import dev.assay.bff.http.Refusal;
import dev.assay.bff.http.Replies;
import dev.assay.bff.master.Master;
import dev.assay.bff.master.Methods;
import dev.assay.bff.rest.Requests;
import dev.assay.v1.Problem.Reason;
import dev.assay.v1.SignInResponse;
import io.grpc.Status.Code;
import io.vertx.core.Future;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Locale;

/** Keeps the master's sign-in token in a cookie, where no script can read it. */
@Singleton
public class Sessions {
    private static final MethodDescriptor SIGN_IN = Methods.named("AccountService.SignIn");
    private static final MethodDescriptor SIGN_OUT = Methods.named("AccountService.SignOut");
    private static final MethodDescriptor CURRENT_USER = Methods.named("AccountService.GetCurrentUser");

    private final Master master;
    private final boolean isSecure;
    private final SignInLimit limit = new SignInLimit();

    Sessions(Master master, Settings settings) {
        this.master = master;
        isSecure = settings.publicUrl().orElse("").toLowerCase(Locale.ROOT).startsWith("https:");
    }

    public void signIn(RoutingContext context) {
        // A form on another site cannot send this type, so it cannot sign a visitor in to its own account.
        String type = context.request().getHeader("Content-Type");
        if (type == null || !type.toLowerCase(Locale.ROOT).startsWith("application/json")) {
            throw Refusal.invalid("", "Content-Type must be application/json");
        }
        Message request = Requests.body(SIGN_IN.getInputType(), context);
        String address = context.request().remoteAddress().host();
        if (!limit.admit(address, Instant.now())) {
            context.response().putHeader("Retry-After", Long.toString(SignInLimit.PERIOD.toSeconds()));
            throw Refusal.of(Code.RESOURCE_EXHAUSTED, "", Reason.RATE_LIMITED, "Too many tries; wait a minute");
        }
        master.call(SIGN_IN, request, "")
                .map(reply -> {
                    limit.forgive(address);
                    open(context, reply);
                    Replies.message(context, (Message)
                            reply.getField(SIGN_IN.getOutputType().findFieldByName("user")));
                    return reply;
                })
                .onFailure(context::fail);
    }

    /** {@code reply} is the master's answer to a sign-in. */
    void open(RoutingContext context, Message reply) {
        SignInResponse session = Master.convert(reply, SignInResponse.parser());
        setCookie(
                context,
                session.getToken(),
                session.getExpireTime().getSeconds() - Instant.now().getEpochSecond());
    }

    /** Being signed out is an ordinary answer here, not an error. */
    public void current(RoutingContext context) {
        if (Credentials.find(context).isEmpty()) {
            Replies.nothing(context);
            return;
        }
        call(CURRENT_USER, context).onComplete(reply -> {
            if (reply.succeeded()) {
                Replies.message(context, reply.result());
            } else if (isSignedOut(reply.cause())) {
                Replies.nothing(context);
            } else {
                context.fail(reply.cause());
            }
        });
    }

    public void signOut(RoutingContext context) {
        call(SIGN_OUT, context).onComplete(reply -> {
            if (reply.succeeded() || isSignedOut(reply.cause())) {
                setCookie(context, "", 0);
                Replies.message(context, DynamicMessage.getDefaultInstance(Empty.getDescriptor()));
            } else {
                context.fail(reply.cause());
            }
        });
    }

    private Future<Message> call(MethodDescriptor method, RoutingContext context) {
        return master.call(
                method, DynamicMessage.getDefaultInstance(method.getInputType()), Credentials.require(context));
    }

    private static boolean isSignedOut(Throwable failure) {
        return failure instanceof Refusal refusal && refusal.code() == Code.UNAUTHENTICATED;
    }

    private void setCookie(RoutingContext context, String token, long seconds) {
        // Strict costs nothing: a link from an alert loads a page that needs no cookie, and its own calls carry it.
        context.response()
                .addCookie(Cookie.cookie(Credentials.COOKIE, token)
                        .setPath("/")
                        .setHttpOnly(true)
                        .setSecure(isSecure)
                        .setSameSite(CookieSameSite.STRICT)
                        .setMaxAge(seconds));
    }
}
