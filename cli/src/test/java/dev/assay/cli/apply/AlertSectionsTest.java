package dev.assay.cli.apply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.TextFormat;
import dev.assay.v1.ApplyRequest;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AlertSectionsTest {
    @Test
    void everyKeyOfARuleIsReadAndOneItemNeedsNoBrackets() throws TextFormat.ParseException {
        ApplyRequest request = read("""
                alert_rules:
                  - name: payments
                    match:
                      sources: rds_shop
                      datasets: ["rds_shop.shop.pay*"]
                      owners: [支付]
                      dimensions: [Accuracy, timeliness]
                      min_weight: 5
                      max_weight: 50
                      states: fail
                    alert_list: [oncall]
                    after_failures: 2
                    group_by: [dataset, owner]
                    group_wait: 30s
                    repeat_interval: 4h
                    quiet_hours: {start: 22:00, end: "08:00", time_zone: Asia/Shanghai}
                    escalation: {after: 30m, alert_list: leads@example.com}
                    template: "{{check_name}} ${HOME}"
                daily_summary: {alert_list: [oncall], time: 9:30}
                """);

        assertThat(request).isEqualTo(TextFormat.parse("""
                alert_rules {
                  name: 'payments'
                  match {
                    sources: 'rds_shop' datasets: 'rds_shop.shop.pay*' owners: '支付'
                    dimensions: [ACCURACY, TIMELINESS] min_weight: 5 max_weight: 50 states: FAIL
                  }
                  alert_list: 'oncall' after_failures: 2 group_by: [DATASET, OWNER]
                  group_wait { seconds: 30 } repeat_interval { seconds: 14400 }
                  quiet_hours { start: '22:00' end: '08:00' time_zone: 'Asia/Shanghai' }
                  escalation { after { seconds: 1800 } alert_list: 'leads@example.com' }
                  template: '{{check_name}} ${HOME}'
                }
                daily_summary { alert_list: 'oncall' time: '9:30' }
                """, ApplyRequest.class));
    }

    @Test
    void mistakeIsNamedWithWhatWasMeant() {
        assertThatThrownBy(() -> read("alert_rules: [{name: a, match: {owner: x}}]"))
                .hasMessageContaining("Did you mean 'owners'");
        assertThatThrownBy(() -> read("alert_rules: [{name: a, match: {states: [pass]}}]"))
                .hasMessageContaining("one of warn, fail, error");
        assertThatThrownBy(() -> read("alert_rules: [{name: a, repeat_interval: 4}]"))
                .hasMessageContaining("'repeat_interval' must be a length of time with its unit");
    }

    private static ApplyRequest read(String text) {
        return AssayFile.parse("assay.yml", text, Map.of("HOME", "secret")).request();
    }
}
