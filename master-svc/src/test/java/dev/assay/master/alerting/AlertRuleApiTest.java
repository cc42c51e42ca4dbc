package dev.assay.master.alerting;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.TextFormat;
import dev.assay.master.Api;
import dev.assay.master.ShopFixture;
import dev.assay.v1.AlertRule;
import dev.assay.v1.AlertRuleServiceGrpc;
import dev.assay.v1.ApplyRequest;
import dev.assay.v1.ApplyServiceGrpc;
import dev.assay.v1.Change;
import dev.assay.v1.Channel;
import dev.assay.v1.ChannelServiceGrpc;
import dev.assay.v1.CreateAlertRuleRequest;
import dev.assay.v1.DailySummary;
import dev.assay.v1.DeleteAlertRuleRequest;
import dev.assay.v1.DeleteChannelRequest;
import dev.assay.v1.ListAlertRulesRequest;
import dev.assay.v1.UpdateAlertRuleRequest;
import dev.assay.v1.UpdateDailySummaryRequest;
import io.grpc.Status;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class AlertRuleApiTest extends ShopFixture {
    private final String channel = Api.unique("oncall");
    private AlertRuleServiceGrpc.AlertRuleServiceBlockingStub rules;

    @BeforeEach
    void startWithoutRules() {
        api.metadata().execute("DELETE FROM alert_rule", "UPDATE daily_summary SET settings = '', due_at = NULL");
        rules = api.admin(AlertRuleServiceGrpc::newBlockingStub);
    }

    @Test
    void ruleIsStoredInOneFormAndChangedOnlyFromItsLatestRevision() {
        AlertRule created =
                create("name: ' night ' quiet_hours { start: '8:00' end: '24:00' time_zone: 'asia/shanghai' }");
        assertThat(created.getQuietHours())
                .isEqualTo(rule("quiet_hours { start: '08:00' end: '00:00' time_zone: 'Asia/Shanghai' }")
                        .getQuietHours());
        Api.refused(Status.Code.ALREADY_EXISTS, () -> create("name: 'night'"));

        UpdateAlertRuleRequest update = UpdateAlertRuleRequest.newBuilder()
                .setId(created.getId())
                .setAlertRule(rule("name: 'day' etag: '1'"))
                .setUpdateMask(mask("name", "quiet_hours"))
                .build();
        AlertRule updated = rules.updateAlertRule(update);

        assertThat(updated.getName()).isEqualTo("day");
        assertThat(updated.hasQuietHours()).isFalse();
        Api.refused(Status.Code.ABORTED, () -> rules.updateAlertRule(update));
        assertThat(all()).containsExactly(updated);
        rules.deleteAlertRule(
                DeleteAlertRuleRequest.newBuilder().setId(created.getId()).build());
        assertThat(all()).isEmpty();
    }

    @Test
    void ruleThatCannotWorkIsRefusedAtItsField() {
        Map.ofEntries(
                        entry("alert_list: 'nowhere'", "alert_list[0]"),
                        entry("match { sources: 'nowhere' }", "match.sources[0]"),
                        entry("match { datasets: 'orders' }", "match.datasets[0]"),
                        entry("match { datasets: 'nowhere.shop.*' }", "match.datasets[0]"),
                        entry("match { datasets: '" + orders + "x' }", "match.datasets[0]"),
                        entry("match { states: PASS }", "match.states"),
                        entry("match { min_weight: 9 max_weight: 8 }", "match.max_weight"),
                        entry("after_failures: -1", "after_failures"),
                        entry("group_wait { seconds: 3601 }", "group_wait"),
                        entry("repeat_interval { seconds: 59 }", "repeat_interval"),
                        entry("quiet_hours { start: '22:00' end: '8' time_zone: 'UTC' }", "quiet_hours.end"),
                        entry("quiet_hours { start: '22:00' end: '22:00' time_zone: 'UTC' }", "quiet_hours.end"),
                        entry("quiet_hours { start: '22:00' end: '08:00' }", "quiet_hours.time_zone"),
                        entry("escalation { after { seconds: 60 } }", "escalation.alert_list"),
                        entry("escalation { alert_list: 'a@example.com' }", "escalation.after"),
                        entry("template: '{{chek_name}}'", "template"))
                .forEach(
                        (settings, field) -> assertThatThrownBy(() -> create("name: 'bad' " + settings), "%s", settings)
                                .hasMessageContaining(": alert_rule." + field + ": "));
        assertThat(all()).isEmpty();
    }

    @Test
    void applyMakesRulesOnceAndTheirChannelCannotBeDeleted() {
        ApplyRequest.Builder file = ApplyRequest.newBuilder()
                .addChannels(Channel.newBuilder()
                        .setName(channel)
                        .setType(Channel.Type.EMAIL)
                        .addTo("a@example.com"))
                .addAlertRules(rule("name: 'up' match { datasets: '" + orders
                        + "' } escalation { after { seconds: 60 } alert_list: '" + channel + "' }"))
                .setDailySummary(DailySummary.newBuilder().addAlertList(channel));
        apply(file.clone().setValidateOnly(true));
        assertThat(all()).isEmpty();

        assertThat(apply(file)).containsExactly(Change.Action.CREATED, Change.Action.CREATED, Change.Action.UPDATED);
        assertThat(apply(file)).containsOnly(Change.Action.UNCHANGED);
        assertThat(api.metadata().column("SELECT CAST(due_at AS CHAR(16)) FROM daily_summary"))
                .containsExactly("2026-03-11 09:00");

        assertThatThrownBy(this::deleteChannel).hasMessageContaining("the alert rule up");
        apply(ApplyRequest.newBuilder().addAlertRules(rule("name: 'up'")));
        assertThatThrownBy(this::deleteChannel).hasMessageContaining("the daily summary");
        rules.updateDailySummary(UpdateDailySummaryRequest.getDefaultInstance());
        deleteChannel();
    }

    private void deleteChannel() {
        api.admin(ChannelServiceGrpc::newBlockingStub)
                .deleteChannel(
                        DeleteChannelRequest.newBuilder().setName(channel).build());
    }

    private List<Change.Action> apply(ApplyRequest.Builder file) {
        return api.admin(ApplyServiceGrpc::newBlockingStub).apply(file.build()).getChangesList().stream()
                .map(Change::getAction)
                .toList();
    }

    private List<AlertRule> all() {
        return rules.listAlertRules(ListAlertRulesRequest.getDefaultInstance()).getAlertRulesList();
    }

    private AlertRule create(String settings) {
        return rules.createAlertRule(
                CreateAlertRuleRequest.newBuilder().setAlertRule(rule(settings)).build());
    }

    private static AlertRule rule(String settings) {
        try {
            return TextFormat.parse(settings, AlertRule.class);
        } catch (TextFormat.ParseException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
