package dev.assay.runtime.tls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabaseTlsTest {
    private static final String PEM = "-----BEGIN CERTIFICATE-----\n";

    @Test
    void itIsOffUntilAModeOrAnAuthorityIsNamed(@TempDir Path folder) throws IOException {
        String authority = write(folder, "ca.pem", PEM);

        assertThat(of("", "")).isEqualTo(DatabaseTls.disabled());
        assertThat(of(" Required ", "").jdbcParameters()).isEqualTo("sslMode=trust");
        assertThat(of("verify", "").jdbcParameters()).isEqualTo("sslMode=verify-full");
        assertThat(of("", authority).jdbcParameters()).isEqualTo("sslMode=verify-full&serverSslCert=" + authority);
    }

    @Test
    void aSettingThatWouldBeIgnoredOrMisreadIsRefused(@TempDir Path folder) throws IOException {
        assertRefused("preferred", "", "ASSAY_DB_TLS must be disabled, required or verify");
        assertRefused("required", write(folder, "ca.pem", PEM), "ASSAY_DB_TLS must be verify");
        assertRefused("verify", folder.resolve("absent.pem").toString(), "ASSAY_DB_CA must be the path of a file");
        assertRefused("verify", write(folder, "empty.pem", ""), "holds no certificate");
        assertRefused("verify", write(folder, "marked.pem", "\ufeff" + PEM), "byte order mark");
        assertRefused("verify", write(folder, "a&b.pem", PEM), "without &");
    }

    private static void assertRefused(String mode, String authority, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> of(mode, authority))
                .withMessageContaining(message);
    }

    private static DatabaseTls of(String mode, String authority) {
        return DatabaseTls.of(name -> name.equals("ASSAY_DB_TLS") ? mode : authority);
    }

    private static String write(Path folder, String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }
}
