package dev.assay.runtime.tls;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MasterAddressTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            master           | ASSAY_TLS_SERVER_NAME | ''          | ASSAY_SERVER must be
            master:0         | ASSAY_TLS_SERVER_NAME | ''          | ASSAY_SERVER must be
            http://master:1  | ASSAY_TLS_CA          | ca.pem      | ASSAY_TLS_CA asks for TLS
            master:1         | ASSAY_TLS_CA          | absent.pem  | ASSAY_TLS_CA must be the path
            https://master:1 | ASSAY_TLS_CLIENT_KEY  | key.pem     | Set both ASSAY_TLS_CLIENT_CERT
            """)
    void badSettingIsNamed(String server, String variable, String value, String message) {
        assertThatThrownBy(() -> MasterAddress.of(server, name -> name.equals(variable) ? value : ""))
                .hasMessageContaining(message);
    }

    @Test
    void keyOfAnotherFormatSaysHowToConvertItAndIsNotShown(@TempDir Path folder) throws IOException {
        String key = Files.writeString(folder.resolve("key"), "-----BEGIN RSA PRIVATE KEY-----\nhidden")
                .toString();

        assertThatThrownBy(() -> PemFile.privateKey("KEY", key))
                .hasMessageContaining("openssl pkcs8")
                .hasMessageNotContaining("hidden");
        assertThatThrownBy(() -> PemFile.privateKey("KEY", "-----BEGIN PRIVATE KEY-----\nhidden"))
                .hasMessageNotContaining("hidden");
    }
}
