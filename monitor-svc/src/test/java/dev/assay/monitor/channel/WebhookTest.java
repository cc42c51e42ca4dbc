package dev.assay.monitor.channel;

import static dev.assay.v1.Result.State.FAIL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.metadata.result.ResultRow;
import dev.assay.monitor.MonitorFixture;
import dev.assay.monitor.Receiver;
import dev.assay.v1.Channel;
import io.quarkus.test.junit.QuarkusTest;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Map;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class WebhookTest extends MonitorFixture {
    @Test
    void requestCarriesTheResultAndASignatureOfItsTimeAndBody() throws GeneralSecurityException {
        channel("hook", Channel.Type.WEBHOOK, channel -> {
            channel.sealedUrl = secrets.seal(receiver.url("/in?team=a%20b"));
            channel.sealedSecret = secrets.seal("signing-secret");
        });
        ResultRow result = report(check("邮箱 \"is\" present", "hook"), FAIL, 1);
        runMonitor();

        Receiver.Request request = receiver.requests().get(0);
        assertThat(request.target()).isEqualTo("/in?team=a%20b");
        assertThat(request.headers().getFirst("Host")).startsWith("localhost:");
        assertThat(request.json().getMap())
                .containsAllEntriesOf(Map.of(
                        "event", "failure",
                        "dataset_name", "rds_shop.shop.orders",
                        "check_name", "邮箱 \"is\" present",
                        "result_value", 17.0,
                        "check_attribute", "= 0",
                        "execution_date", "2026-02-28T16:00:00Z",
                        "time_zone", "Asia/Shanghai",
                        "owner", "growth-team",
                        "url", link(result),
                        "idempotency_key", request.headers().getFirst("Idempotency-Key")));
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec("signing-secret".getBytes(UTF_8), "HmacSHA256"));
        String signed = request.headers().getFirst("X-Assay-Timestamp") + "." + request.body();
        assertThat(request.headers().getFirst("X-Assay-Signature"))
                .isEqualTo("sha256=" + HexFormat.of().formatHex(mac.doFinal(signed.getBytes(UTF_8))));
    }

    @ParameterizedTest
    @CsvSource({"202,SENT", "302,FAILED", "307,FAILED", "401,FAILED", "408,PENDING", "429,PENDING", "502,PENDING"})
    void statusDecidesAndNoRedirectIsFollowed(int status, String tag) {
        webhook("hook", "/in");
        receiver.answerWith(request -> status);
        ResultRow result = report(check("rows", "hook"), FAIL, 1);
        runMonitor();

        assertThat(tag(result)).isEqualTo(tag);
        assertThat(receiver.requests()).extracting(Receiver.Request::target).containsExactly("/in");
    }

    @Test
    void retryAfterIsHonoured() {
        webhook("hook", "/in");
        receiver.answerWith(request -> 429);
        report(check("rows", "hook"), FAIL, 1);
        runMonitor();
        runMonitorAfter(Duration.ofSeconds(119));
        assertThat(receiver.requests()).hasSize(1);

        runMonitorAfter(Duration.ofSeconds(1));
        assertThat(receiver.requests()).hasSize(2);
    }
}
