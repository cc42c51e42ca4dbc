package dev.assay.monitor.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SmtpSettingsTest {
    @ParameterizedTest
    @CsvSource({
        "'', '', 25, false, OPTIONAL",
        "465, '', 465, true, DISABLED",
        "465, required, 465, true, DISABLED",
        "'', TRUE, 587, false, REQUIRED",
        "'', implicit, 465, true, DISABLED",
        "2525, none, 2525, false, DISABLED"
    })
    void portAndTlsFillEachOtherIn(String port, String tls, String derivedPort, String implicit, String startTls) {
        assertThat(SmtpSettings.derive(port, tls))
                .isEqualTo(Map.of("port", derivedPort, "implicit-tls", implicit, "start-tls", startTls));
    }

    @ParameterizedTest
    @CsvSource({"smtp, '', ASSAY_SMTP_PORT", "70000, '', ASSAY_SMTP_PORT", "25, maybe, ASSAY_SMTP_TLS"})
    void badSettingIsNamed(String port, String tls, String variable) {
        assertThatThrownBy(() -> SmtpSettings.derive(port, tls)).hasMessageContaining(variable);
    }
}
