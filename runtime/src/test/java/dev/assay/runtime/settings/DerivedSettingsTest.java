package dev.assay.runtime.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DerivedSettingsTest {
    @Test
    void tracesAreOffAndLogsAreJsonUnlessAVariableSaysOtherwise() {
        assertThat(derive("no-traces", Map.of())).isEqualTo("true");
        assertThat(derive("json-logs", Map.of())).isEqualTo("true");
        assertThat(derive("no-traces", Map.of("ASSAY_TRACES_ENDPOINT", "http://collector:4318")))
                .isEqualTo("false");
        assertThat(derive("json-logs", Map.of("ASSAY_LOG_FORMAT", "Text"))).isEqualTo("false");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ASSAY_TLS_CERT", "ASSAY_TLS_KEY", "ASSAY_TLS_CLIENT_CA"})
    void halfATlsSettingNeverMeansPlainText(String variable) {
        assertThatThrownBy(() -> derive("insecure-requests", Map.of(variable, "file.pem")))
                .hasMessageContaining(variable);
    }

    private static String derive(String setting, Map<String, String> environment) {
        return DerivedSettings.derive("assay.derived." + setting, name -> environment.getOrDefault(name, ""))
                .orElseThrow();
    }
}
