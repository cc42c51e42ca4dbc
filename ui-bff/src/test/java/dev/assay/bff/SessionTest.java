package dev.assay.bff;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;

import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

@QuarkusTest
@QuarkusTestResource(ScriptedMaster.class)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SessionTest {
    private static Response signIn(String contentType, String password) {
        return given().contentType(contentType)
                .body("{\"name\": \"analyst\", \"password\": \"" + password + "\"}")
                .post("/api/v1/session");
    }

    private static RequestSpecification browser(String token) {
        return given().basePath("/api/v1").cookie("assay_session", token);
    }

    @Test
    void tokenGoesIntoAGuardedCookieAndNotIntoTheBody() {
        Response reply = signIn("application/json", "right");
        assertThat(reply.header("Set-Cookie"))
                .startsWith("assay_session=" + ScriptedMaster.TOKEN)
                .containsIgnoringCase("HttpOnly")
                .contains("SameSite=Strict", "Secure");
        assertThat(reply.asString()).contains("analyst").doesNotContain(ScriptedMaster.TOKEN);
    }

    @Test
    void formOfAnotherSiteCannotSignIn() {
        signIn("text/plain", "right").then().statusCode(400);
    }

    @Test
    void writeWithACookieNeedsThePagesHeader() {
        browser(ScriptedMaster.TOKEN).patch("/datasets/a").then().statusCode(403);
        browser(ScriptedMaster.TOKEN)
                .header("X-Requested-With", "assay")
                .patch("/datasets/a")
                .then()
                .statusCode(200);
    }

    @Test
    void callWithoutAGoodTokenIsRefused() {
        given().get("/api/v1/results").then().statusCode(401);
        browser("revoked").get("/results").then().statusCode(401);
    }

    @Test
    void sessionTellsWhoIsSignedIn() {
        browser(ScriptedMaster.TOKEN).get("/session").then().body("role", equalTo("EDITOR"));
        browser("revoked").get("/session").then().statusCode(204);
        given().get("/api/v1/session").then().statusCode(204);
    }

    @Test
    void signingOutClearsTheCookie() {
        browser(ScriptedMaster.TOKEN)
                .header("X-Requested-With", "assay")
                .delete("/session")
                .then()
                .header("Set-Cookie", containsString("Max-Age=0"));
    }

    // Last, since it uses up this address's tries.
    @Test
    @Order(Integer.MAX_VALUE)
    void guessingIsCutOff() {
        List<Integer> statuses = IntStream.range(0, 21)
                .mapToObj(unused -> signIn("application/json", "wrong").statusCode())
                .toList();
        assertThat(statuses.subList(0, 20)).containsOnly(401);
        assertThat(statuses).endsWith(429);
    }
}
