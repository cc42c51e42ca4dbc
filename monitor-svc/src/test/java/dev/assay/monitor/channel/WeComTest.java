package dev.assay.monitor.channel;

import static dev.assay.v1.Result.State.FAIL;
import static dev.assay.v1.Result.State.PASS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.metadata.check.CheckRow;
import dev.assay.metadata.result.ResultRow;
import dev.assay.monitor.MonitorFixture;
import dev.assay.v1.Channel;
import io.quarkus.test.junit.QuarkusTest;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class WeComTest extends MonitorFixture {
    private static final String KEY = "robot-key";

    @BeforeEach
    void createRobot() {
        robot("oncall", KEY);
    }

    @Test
    void messageSaysWhatFailedWhereWhenAndWhoseItIs() {
        ResultRow result = report(check("email is present", "oncall"), FAIL, 1);
        runMonitor();

        assertThat(weCom.contents(KEY)).containsExactly("""
                ### <font color="warning">Failed</font>: email is present
                > Table: rds_shop.shop.orders
                > Value: 17
                > Threshold: expected = 0
                > Date: 2026-03-01 00:00 Asia/Shanghai
                > Owner: growth-team

                [Open in Assay](""" + link(result) + ")\n<@growth-team>");
        assertThat(tag(result)).isEqualTo("SENT");
    }

    @Test
    void alertsArriveTogetherOnceTheChannelIsBack() {
        weCom.takeDown();
        CheckRow check = check("rows", "oncall");
        ResultRow failure = report(check, FAIL, 1);
        runMonitor();
        ResultRow recovery = report(check, PASS, 2);
        runMonitorAfter(Duration.ofHours(5));
        assertThat(distinctTags()).containsExactly("PENDING");
        assertThat(lastError("oncall")).contains("refused the connection");

        weCom.bringBack();
        runMonitorAfter(Duration.ofSeconds(15));

        assertThat(weCom.contents(KEY))
                .singleElement()
                .asString()
                .containsSubsequence("[Failed](" + link(failure), "[Recovered](" + link(recovery));
        assertThat(distinctTags()).containsExactly("SENT");
        assertThat(lastError("oncall")).isEmpty();
    }

    @Test
    void burstInChineseIsMergedWithinTheByteLimitAndNothingIsLeftOut() {
        List<ResultRow> results = reportAll(checks(40, "订单表的邮箱不能为空".repeat(3), "oncall"), FAIL, 1);
        runMonitor();

        assertThat(weCom.refusals()).isEmpty();
        assertThat(distinctTags()).containsExactly("SENT");
        assertThat(weCom.messages()).hasSizeBetween(2, 3);
        String all = String.join("\n", weCom.contents(KEY));
        results.forEach(result -> assertThat(all).containsOnlyOnce("(" + link(result) + ")"));
    }

    @Test
    void wrongKeyIsFinalAndShowsOnTheChannel() {
        channel("typo", Channel.Type.WECOM, channel -> channel.sealedUrl = secrets.seal(weCom.robotUrl(KEY) + "x"));
        ResultRow result = report(check("rows", "typo"), FAIL, 1);
        runMonitor();
        runMonitorAfter(Duration.ofMinutes(5));

        assertThat(weCom.refusals()).containsExactly(93000);
        assertThat(tag(result)).isEqualTo("FAILED");
        assertThat(lastError("typo")).contains("93000");
    }
}
