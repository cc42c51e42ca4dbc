package dev.assay.bff;

import static io.restassured.RestAssured.given;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasKey;
import static org.hamcrest.Matchers.not;

import io.quarkus.test.common.QuarkusTestResource;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.specification.RequestSpecification;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
@QuarkusTestResource(ScriptedMaster.class)
class RestTest {
    private static RequestSpecification api() {
        return given().basePath("/api/v1").header("Authorization", "Bearer " + ScriptedMaster.TOKEN);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.b.orders", "a.b.\"x.y\"", "a.b.邮箱", "a.b.Mixed Case+1", "a.b.c/../d?%2F#"})
    void anyNameSurvivesThePath(String name) {
        api().get("/datasets/{name}", name).then().statusCode(200).body("dataset_name", equalTo(name));
    }

    @Test
    void queryFillsRepeatedEnumsAndNumbers() {
        api().get("/results?states=FAIL&states=warn&check_id=12")
                .then()
                .body("results.state", contains("FAIL", "WARN"))
                .body("results[0].check_id", equalTo("12"));
    }

    @Test
    void updateTakesItsRecordFromTheBodyAndItsMaskFromTheQuery() {
        api().contentType("application/json")
                .body("{\"time_zone\": \"Asia/Shanghai\"}")
                .patch("/datasets/a.b.c?update_mask=time_zone,isActive")
                .then()
                .body("time_zone", equalTo("Asia/Shanghai"))
                .body("masked_columns", contains("time_zone", "is_active"));
    }

    @ParameterizedTest
    @CsvSource({"check_id=x,check_id", "states=broken,states", "include_history=maybe,include_history", "stat=1,stat"})
    void badParameterIsNamed(String query, String field) {
        api().get("/results?" + query).then().statusCode(400).body("problems[0].field", equalTo(field));
    }

    @Test
    void badBodyIsRefusedWithItsCause() {
        api().body("{\"timezone\": 1}")
                .patch("/datasets/a")
                .then()
                .statusCode(400)
                .body("message", containsString("timezone"));
        api().body("{\"etag\":" + "[".repeat(100_000))
                .patch("/datasets/a")
                .then()
                .statusCode(400)
                .body("message", containsString("nested"));
        api().body(new byte[] {(byte) 0xff})
                .patch("/datasets/a")
                .then()
                .statusCode(400)
                .body("message", containsString("UTF-8"));
    }

    @Test
    void masterProblemsArePassedOn() {
        api().body("{\"etag\": \"stale\"}")
                .patch("/datasets/a")
                .then()
                .statusCode(409)
                .body("code", equalTo("ABORTED"))
                .body("problems[0].field", equalTo("dataset.etag"))
                .body("problems[0].reason", equalTo("CONFLICT"))
                .body("problems[0].arguments.name", equalTo("订单"));
    }

    @Test
    void missingRecordIsAnErrorUnlessAllowed() {
        api().get("/datasets/gone").then().statusCode(404);
        api().get("/datasets/gone?allow_missing=true").then().statusCode(204);
    }

    @Test
    void unknownRouteIsAJsonErrorAndNotThePage() {
        api().get("/nothing").then().statusCode(404).body("code", equalTo("NOT_FOUND"));
    }

    @Test
    void failingRowsDownloadAsCsv() {
        byte[] file = api().get("/results/7/failing-rows.csv")
                .then()
                .header("Content-Disposition", "attachment; filename=\"failing-rows-7.csv\"")
                .extract()
                .asByteArray();
        assertThat(new String(file, UTF_8)).isEqualTo("\uFEFF\"邮箱\",\"note\"\r\n\"'=1+1\",\r\n");
        api().get("/results/8/failing-rows.csv").then().statusCode(404);
        given().get("/api/v1/results/7/failing-rows.csv").then().statusCode(401);
    }

    @Test
    void openApiDescribesRoutesAndRecords() {
        given().get("/api/v1/openapi.json")
                .then()
                .body("paths.'/checks/{id}'.patch.operationId", equalTo("UpdateCheck"))
                .body("paths.'/checks/{id}'.patch.parameters.name", contains("id", "update_mask"))
                .body("components.schemas.Check.properties", hasKey("check_yml"));
    }

    @Test
    void everyViewGetsThePageAndItsScriptIsCached() {
        String page = given().get("/results/12")
                .then()
                .contentType(containsString("text/html"))
                .header("Cache-Control", "no-cache")
                .header("Content-Security-Policy", containsString("script-src 'self';"))
                .extract()
                .asString();
        assertThat(given().get("/datasets/a.b.js").asString()).isEqualTo(page);
        Matcher script = Pattern.compile("/assets/[^\"]+\\.js").matcher(page);
        assertThat(script.find()).isTrue();
        given().get(script.group())
                .then()
                .contentType(containsString("javascript"))
                .header("Content-Encoding", "gzip")
                .header("Cache-Control", containsString("immutable"));
        given().get("/assets/gone.js").then().statusCode(404).header("Cache-Control", not(containsString("immutable")));
    }

    @Test
    void readyOnceTheMasterAnswers() {
        api().get("/results").then().statusCode(200);
        given().get("/q/health/ready").then().statusCode(200).body("checks.name", hasItem("master"));
    }
}
