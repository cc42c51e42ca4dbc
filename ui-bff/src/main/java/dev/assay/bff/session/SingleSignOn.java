package dev.assay.bff.session;

import com.google.protobuf.Descriptors.MethodDescriptor;
import dev.assay.bff.http.Refusal;
import dev.assay.bff.http.Replies;
import dev.assay.bff.master.Master;
import dev.assay.bff.master.Methods;
import dev.assay.runtime.settings.Environment;
import dev.assay.v1.Problem;
import dev.assay.v1.SignInWithIdTokenRequest;
import io.grpc.Status.Code;
import io.quarkus.logging.Log;
import io.quarkus.oidc.IdTokenCredential;
import io.quarkus.security.identity.SecurityIdentity;
import io.quarkus.vertx.http.runtime.security.HttpAuthenticator;
import io.quarkus.vertx.http.runtime.security.QuarkusHttpUser;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Sign-in through an OpenID Connect provider. Quarkus does the code flow; its ID token is traded at the master for an
 * ordinary sign-in, and forgotten.
 */
@Singleton
public class SingleSignOn {
    private static final MethodDescriptor SIGN_IN = Methods.named("AccountService.SignInWithIdToken");
    private static final String NEXT_COOKIE = "assay_next";
    private static final Duration FLOW_TIME = Duration.ofMinutes(10);
    // Browsers read //host and /\host as another site.
    private static final Pattern OWN_PAGE = Pattern.compile("/(?!/)[\\p{Graph}&&[^\\\\]]{0,1000}");

    private final Master master;
    private final Sessions sessions;
    private final boolean isOn = !Environment.variable("ASSAY_OIDC_ISSUER").isEmpty();

    SingleSignOn(Master master, Sessions sessions) {
        this.master = master;
        this.sessions = sessions;
    }

    public void methods(RoutingContext context) {
        Replies.json(context, new JsonObject().put("single_sign_on", isOn).encode());
    }

    /** Both the start of the flow and the address to which the provider sends people back. */
    public void signIn(RoutingContext context) {
        if (!isOn) {
            throw Refusal.of(Code.NOT_FOUND, "", Problem.Reason.NOT_SUPPORTED, "Single sign-on is not set up");
        }
        if (context.queryParams().contains("error")) {
            redirect(context, "/?sso_error=denied");
        } else if (context.queryParams().contains("code")) {
            finish(context);
        } else {
            begin(context);
        }
    }

    static String ownPage(@Nullable String path) {
        return path != null && OWN_PAGE.matcher(path).matches() ? path : "/";
    }

    private static void begin(RoutingContext context) {
        String next = URLEncoder.encode(ownPage(context.queryParams().get("next")), StandardCharsets.UTF_8);
        context.response().addCookie(nextCookie(next, FLOW_TIME));
        HttpAuthenticator authenticator = context.get(HttpAuthenticator.class.getName());
        identity(context)
                .chain(() -> authenticator.sendChallenge(context))
                .subscribe()
                .with(sent -> context.response().end(), failure -> fail(context, failure));
    }

    private void finish(RoutingContext context) {
        identity(context).subscribe().with(identity -> trade(context, identity), failure -> fail(context, failure));
    }

    private void trade(RoutingContext context, @Nullable SecurityIdentity identity) {
        IdTokenCredential proof = identity == null ? null : identity.getCredential(IdTokenCredential.class);
        if (proof == null) {
            fail(context, new IllegalStateException("the browser came back without the cookie that began the flow"));
            return;
        }
        master.call(
                        SIGN_IN,
                        SignInWithIdTokenRequest.newBuilder()
                                .setIdToken(proof.getToken())
                                .build(),
                        "")
                .onSuccess(reply -> {
                    sessions.open(context, reply);
                    redirect(context, next(context));
                })
                .onFailure(failure -> fail(context, failure));
    }

    private static Uni<SecurityIdentity> identity(RoutingContext context) {
        // Quarkus would answer a failure with a bare 401, and the sign-in page can say more.
        context.put(
                QuarkusHttpUser.AUTH_FAILURE_HANDLER, (BiConsumer<RoutingContext, Throwable>) (same, failure) -> {});
        return context.get(QuarkusHttpUser.DEFERRED_IDENTITY_KEY);
    }

    private static String next(RoutingContext context) {
        Cookie cookie = context.request().getCookie(NEXT_COOKIE);
        try {
            return ownPage(cookie == null ? null : URLDecoder.decode(cookie.getValue(), StandardCharsets.UTF_8));
        } catch (IllegalArgumentException e) {
            return "/";
        }
    }

    private static void fail(RoutingContext context, Throwable failure) {
        Log.warnf("A single sign-on failed: %s", failure.toString());
        Code code = failure instanceof Refusal refusal ? refusal.code() : Code.UNKNOWN;
        String cause =
                code == Code.PERMISSION_DENIED ? "denied" : code == Code.ALREADY_EXISTS ? "name_taken" : "failed";
        redirect(context, "/?sso_error=" + cause);
    }

    private static void redirect(RoutingContext context, String page) {
        // Quarkus's own session would outlive signing out of Assay's.
        context.request().cookies().stream()
                .map(Cookie::getName)
                .filter(name -> name.startsWith("q_session"))
                .toList()
                .forEach(name -> context.response().removeCookies(name, false));
        context.response()
                .addCookie(nextCookie("", Duration.ZERO))
                .setStatusCode(302)
                .putHeader("Location", page)
                .end();
    }

    private static Cookie nextCookie(String value, Duration lifetime) {
        return Cookie.cookie(NEXT_COOKIE, value)
                .setPath("/")
                .setHttpOnly(true)
                .setSameSite(CookieSameSite.LAX)
                .setMaxAge(lifetime.toSeconds());
    }
}
