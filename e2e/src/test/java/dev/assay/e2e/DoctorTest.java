package dev.assay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testkit.Mailpit;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedInstallation.class)
class DoctorTest {
    @Test
    void wrongTokenIsTheOnlyLackOfARunningInstallation(Installation installation, Mailpit mail) {
        Map<String, String> variables = new HashMap<>(mail.asMonitorEnvironment());
        variables.put("ASSAY_TOKEN", "not-the-token-at-all");

        Command doctor = installation.assay(
                variables, "doctor", "--dir", installation.directory().toString());

        assertThat(doctor.expect(3).out())
                .containsPattern("ok +Directory .* is running")
                .containsPattern("ok +Email")
                .containsPattern("ok +Master")
                .containsPattern("missing +Token .*refused ASSAY_TOKEN")
                .endsWith("is missing: Token.\n")
                .doesNotContain("not-the-token-at-all");
    }
}
