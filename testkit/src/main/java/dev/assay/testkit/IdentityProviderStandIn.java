package dev.assay.testkit;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.Signature;
import java.security.interfaces.RSAPublicKey;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * An OpenID Connect provider on loopback: discovery, keys and the code flow. As a hosted one does, it demands the
 * client's secret, the PKCE verifier and the same redirect address, and takes a code once.
 */
public final class IdentityProviderStandIn implements AutoCloseable {
    public static final String CLIENT_ID = "assay";
    public static final String CLIENT_SECRET = "the-client-secret-of-the-stand-in-provider";

    private final HttpServer server;
    private final KeyPair keys;
    private final Map<String, Map<String, String>> grants = new ConcurrentHashMap<>();
    private volatile String signedInClaims = "\"sub\":\"nobody\"";

    public IdentityProviderStandIn() {
        try {
            keys = KeyPairGenerator.getInstance("RSA").generateKeyPair();
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
        server.createContext(
                "/.well-known/openid-configuration", exchange -> reply(exchange, 200, """
                {"issuer": "%1$s", "authorization_endpoint": "%1$s/authorize", "token_endpoint": "%1$s/token",
                 "jwks_uri": "%1$s/keys", "response_types_supported": ["code"], "subject_types_supported": ["public"],
                 "id_token_signing_alg_values_supported": ["RS256"]}""".formatted(issuer())));
        server.createContext("/keys", this::publishKeys);
        server.createContext("/authorize", this::authorize);
        server.createContext("/token", this::issue);
        server.start();
    }

    public String issuer() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    public Map<String, String> asEnvironment() {
        return Map.of(
                "ASSAY_OIDC_ISSUER",
                issuer(),
                "ASSAY_OIDC_CLIENT_ID",
                CLIENT_ID,
                "ASSAY_OIDC_CLIENT_SECRET",
                CLIENT_SECRET);
    }

    /** Who comes next, as JSON members such as {@code "sub": "1", "groups": ["data"]}. */
    public void signInAs(String claims) {
        signedInClaims = claims;
    }

    public String idToken(String issuer, String audience, Instant issued, String claims) {
        String signed = encode("{\"alg\":\"RS256\",\"kid\":\"only\"}") + "."
                + encode("{\"iss\":\"%s\",\"aud\":\"%s\",\"iat\":%d,\"exp\":%d,%s}"
                        .formatted(issuer, audience, issued.getEpochSecond(), issued.getEpochSecond() + 3600, claims));
        try {
            Signature signature = Signature.getInstance("SHA256withRSA");
            signature.initSign(keys.getPrivate());
            signature.update(signed.getBytes(StandardCharsets.US_ASCII));
            return signed + "." + encode(signature.sign());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void publishKeys(HttpExchange exchange) throws IOException {
        RSAPublicKey key = (RSAPublicKey) keys.getPublic();
        reply(
                exchange,
                200,
                "{\"keys\": [{\"kty\": \"RSA\", \"use\": \"sig\", \"kid\": \"only\", \"n\": \"%s\", \"e\": \"%s\"}]}"
                        .formatted(encode(key.getModulus()), encode(key.getPublicExponent())));
    }

    private void authorize(HttpExchange exchange) throws IOException {
        Map<String, String> request = form(exchange.getRequestURI().getRawQuery());
        if (!CLIENT_ID.equals(request.get("client_id")) || !"S256".equals(request.get("code_challenge_method"))) {
            reply(exchange, 400, "{\"error\": \"invalid_request\"}");
            return;
        }
        String code = UUID.randomUUID().toString();
        request.put("claims", signedInClaims + ",\"nonce\":\"" + request.get("nonce") + "\"");
        grants.put(code, request);
        exchange.getResponseHeaders()
                .add("Location", request.get("redirect_uri") + "?code=" + code + "&state=" + request.get("state"));
        reply(exchange, 302, "{}");
    }

    private void issue(HttpExchange exchange) throws IOException {
        Map<String, String> request =
                form(new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
        Map<String, String> grant = grants.remove(request.getOrDefault("code", ""));
        String client = "Basic "
                + Base64.getEncoder()
                        .encodeToString((CLIENT_ID + ":" + CLIENT_SECRET).getBytes(StandardCharsets.UTF_8));
        if (!client.equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
            reply(exchange, 401, "{\"error\": \"invalid_client\"}");
        } else if (grant == null
                || !Objects.equals(grant.get("redirect_uri"), request.get("redirect_uri"))
                || !challengeOf(request.getOrDefault("code_verifier", "")).equals(grant.get("code_challenge"))) {
            reply(exchange, 400, "{\"error\": \"invalid_grant\"}");
        } else {
            reply(
                    exchange,
                    200,
                    "{\"token_type\": \"Bearer\", \"access_token\": \"opaque\", \"id_token\": \"%s\"}"
                            .formatted(idToken(issuer(), CLIENT_ID, Instant.now(), grant.getOrDefault("claims", ""))));
        }
    }

    private static String challengeOf(String verifier) {
        try {
            return encode(MessageDigest.getInstance("SHA-256").digest(verifier.getBytes(StandardCharsets.US_ASCII)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Map<String, String> form(String encoded) {
        Map<String, String> fields = new HashMap<>();
        for (String field : encoded.split("&")) {
            String[] parts = field.split("=", 2);
            fields.put(parts[0], URLDecoder.decode(parts[parts.length - 1], StandardCharsets.UTF_8));
        }
        return fields;
    }

    private static void reply(HttpExchange exchange, int status, String json) throws IOException {
        byte[] body = json.getBytes(StandardCharsets.UTF_8);
        exchange.getResponseHeaders().add("Content-Type", "application/json");
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }

    private static String encode(BigInteger number) {
        byte[] signed = number.toByteArray();
        return encode(Arrays.copyOfRange(signed, signed[0] == 0 ? 1 : 0, signed.length));
    }

    private static String encode(String text) {
        return encode(text.getBytes(StandardCharsets.UTF_8));
    }

    private static String encode(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}
