package dev.assay.cli.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.cli.Finding;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MailFindingTest {
    @Test
    void emailIsNotNeeded() {
        assertThat(MailFinding.of(Map.of()).state()).isEqualTo(Finding.State.NOTE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            USER=robot                     | ASSAY_SMTP_HOST is not
            HOST=127.0.0.1 PASSWORD=s3cret | both ASSAY_SMTP_USER and ASSAY_SMTP_PASSWORD
            HOST=127.0.0.1 PORT=smtp       | ASSAY_SMTP_PORT must be a number
            HOST=127.0.0.1 TLS=maybe       | ASSAY_SMTP_TLS must be
            """)
    void settingsThatCannotWorkAreNamed(String settings, String cause) {
        Map<String, String> environment = new HashMap<>();
        for (String setting : settings.split(" ", -1)) {
            String[] parts = setting.split("=", 2);
            environment.put("ASSAY_SMTP_" + parts[0], parts[1]);
        }

        Finding finding = MailFinding.of(environment);

        assertThat(finding.state()).isEqualTo(Finding.State.MISSING);
        assertThat(finding.text()).contains(cause).doesNotContain("s3cret");
    }
}
