package dev.assay.master.account;

import dev.assay.master.rpc.Refusal;
import dev.assay.runtime.settings.Environment;
import dev.assay.v1.Problem;
import io.grpc.Status;
import io.quarkus.logging.Log;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.enterprise.context.ApplicationScoped;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import org.jose4j.http.Get;
import org.jose4j.json.JsonUtil;
import org.jose4j.jwa.AlgorithmConstraints;
import org.jose4j.jwk.HttpsJwks;
import org.jose4j.jwt.JwtClaims;
import org.jose4j.jwt.NumericDate;
import org.jose4j.jwt.consumer.InvalidJwtException;
import org.jose4j.jwt.consumer.JwtConsumerBuilder;
import org.jose4j.keys.resolvers.HttpsJwksVerificationKeyResolver;
import org.jose4j.lang.JoseException;
import org.jspecify.annotations.Nullable;

/** Checks ID tokens against the provider's keys. The master takes nobody's word for who signed in, not the BFF's either. */
@ApplicationScoped
class IdentityProvider {
    private static final int CLOCK_SKEW_SECONDS = 60;
    // A token is traded straight after it is issued. An older one has leaked from somewhere.
    private static final int MAX_AGE_SECONDS = 300;
    private static final int TIMEOUT_MILLIS = 5000;
    private static final long MILLIS_BETWEEN_KEY_FETCHES = 10_000;
    private static final String[] SIGNATURES = {
        "RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA"
    };

    private final String issuer = Environment.variable("ASSAY_OIDC_ISSUER");
    private final String clientId = Environment.variable("ASSAY_OIDC_CLIENT_ID");
    private final Clock clock;
    private volatile @Nullable Discovered discovered;
    private volatile Instant nextDiscovery = Instant.MIN;

    IdentityProvider(Clock clock) {
        this.clock = clock;
    }

    private record Discovered(String issuer, HttpsJwks keys) {}

    Uni<JwtClaims> verify(String idToken) {
        if (issuer.isEmpty() || clientId.isEmpty()) {
            throw Refusal.of(
                    "", Problem.Reason.WRONG_STATE, "the master has no ASSAY_OIDC_ISSUER and ASSAY_OIDC_CLIENT_ID");
        }
        return Uni.createFrom()
                .item(() -> claims(idToken, discover()))
                .runSubscriptionOn(Infrastructure.getDefaultWorkerPool());
    }

    private JwtClaims claims(String idToken, Discovered provider) {
        try {
            return new JwtConsumerBuilder()
                    .setJwsAlgorithmConstraints(AlgorithmConstraints.ConstraintType.PERMIT, SIGNATURES)
                    .setVerificationKeyResolver(new HttpsJwksVerificationKeyResolver(provider.keys()))
                    .setExpectedIssuer(provider.issuer())
                    .setExpectedAudience(clientId)
                    .setRequireSubject()
                    .setRequireExpirationTime()
                    .setRequireIssuedAt()
                    .setIssuedAtRestrictions(CLOCK_SKEW_SECONDS, MAX_AGE_SECONDS)
                    .setAllowedClockSkewInSeconds(CLOCK_SKEW_SECONDS)
                    .setEvaluationTime(NumericDate.fromMilliseconds(clock.millis()))
                    .build()
                    .processToClaims(idToken);
        } catch (InvalidJwtException e) {
            // Its message quotes the token.
            throw Refusal.of(
                    "id_token",
                    Problem.Reason.WRONG_CREDENTIALS,
                    "is not a token that " + issuer + " signed for " + clientId + " in the last 5 minutes");
        }
    }

    private Discovered discover() {
        Discovered known = discovered;
        if (known != null) {
            return known;
        }
        // Anyone may call, and each try at a provider that is down holds a thread.
        if (clock.instant().isBefore(nextDiscovery)) {
            throw unreachable();
        }
        Get http = new Get();
        http.setConnectTimeout(TIMEOUT_MILLIS);
        http.setReadTimeout(TIMEOUT_MILLIS);
        http.setRetries(0);
        try {
            Map<String, Object> metadata =
                    JsonUtil.parseJson(http.get(issuer.replaceFirst("/$", "") + "/.well-known/openid-configuration")
                            .getBody());
            if (!(metadata.get("issuer") instanceof String stated
                    && metadata.get("jwks_uri") instanceof String address)) {
                throw new IOException("its metadata has no issuer or no jwks_uri");
            }
            HttpsJwks keys = new HttpsJwks(address);
            keys.setSimpleHttpGet(http);
            keys.setRefreshReprieveThreshold(MILLIS_BETWEEN_KEY_FETCHES);
            known = new Discovered(stated, keys);
            discovered = known;
            return known;
        } catch (IOException | JoseException e) {
            Log.warnf("Cannot read the provider at %s: %s", issuer, e.toString());
            nextDiscovery = clock.instant().plusMillis(MILLIS_BETWEEN_KEY_FETCHES);
            throw unreachable();
        }
    }

    private static RuntimeException unreachable() {
        return Status.UNAVAILABLE
                .withDescription("the identity provider cannot be reached")
                .asRuntimeException();
    }
}
