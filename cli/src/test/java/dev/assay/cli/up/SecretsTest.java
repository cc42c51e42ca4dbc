package dev.assay.cli.up;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecretsTest {
    @AutoClose
    private StateDirectory state;

    private Secrets secrets;

    @BeforeEach
    void startOnce(@TempDir Path folder) throws IOException {
        state = StateDirectory.open(folder);
        secrets = Secrets.load(state, Map.of());
    }

    @Test
    void secretsAreKeptWhereOnlyTheirOwnerReadsThem() throws IOException {
        assertThat(Secrets.load(state, Map.of())).isEqualTo(secrets);
        for (String file : List.of("admin.token", "admin.password", "secrets/encryption.key")) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(state.resolve(file))))
                    .isEqualTo("rw-------");
        }
    }

    @Test
    void deletedFirstPasswordIsNotReplacedByOneThatDoesNotWork() throws IOException {
        Files.delete(state.resolve("admin.password"));

        assertThat(Secrets.load(state, Map.of()).adminPassword()).isEmpty();
    }

    @Test
    void lostKeyIsNeverQuietlyReplaced() throws IOException {
        Files.createDirectory(state.resolve(PrivateDatabase.FOLDER));
        Files.delete(state.resolve("secrets/encryption.key"));

        assertThatThrownBy(() -> Secrets.load(state, Map.of())).hasMessageContaining("encryption.key is missing");
        assertThat(Secrets.load(state, Map.of("ASSAY_ENCRYPTION_KEY", secrets.encryptionKey())))
                .isEqualTo(secrets);
    }

    @Test
    void rotationKeepsEveryEarlierKeyForOldBackups() throws IOException {
        Secrets.rotateKey(state);
        String second = Secrets.load(state, Map.of()).encryptionKey();
        Secrets.rotateKey(state);

        Secrets now = Secrets.load(state, Map.of());
        assertThat(now.oldEncryptionKeys())
                .containsExactly(second, secrets.encryptionKey())
                .doesNotContain(now.encryptionKey());
    }

    @Test
    void keyOfAnotherInstallationsBackupBecomesAnOldKey() throws IOException {
        Map<String, String> environment = Map.of("ASSAY_ENCRYPTION_KEY", "A".repeat(43) + "=");
        Secrets.adoptKey(state, environment);

        Secrets now = Secrets.load(state, environment);
        assertThat(now.encryptionKey()).isEqualTo(secrets.encryptionKey());
        assertThat(now.oldEncryptionKeys()).containsExactlyElementsOf(environment.values());
        assertThat(now.warningAbout(environment).orElseThrow()).contains("is an old key");
    }

    @Test
    void anotherKeyIsRefused() {
        assertThatThrownBy(() -> Secrets.load(state, Map.of("ASSAY_ENCRYPTION_KEY", "A".repeat(43) + "=")))
                .hasMessageContaining("differs");
    }

    @Test
    void eachProcessGetsOnlyTheSecretsThatItNeeds() {
        Map<String, String> outer = Map.of(
                "ASSAY_SMTP_PASSWORD", "mail",
                "ASSAY_DB_PASSWORD", "metadata",
                "ASSAY_TOKEN", "personal",
                "SHOP_PASSWORD", "personal",
                "ASSAY_LEASE_DURATION", "5s");
        Environments environments = new Environments(
                outer,
                new Addresses("0.0.0.0", 9000),
                secrets,
                new DatabaseAccount("localhost", 3306, "assay", "assay", "metadata"));

        assertThat(Environments.system(outer)).isEmpty();
        assertThat(environments.ui())
                .containsOnlyKeys(
                        "ASSAY_BIND", "ASSAY_PORT", "ASSAY_SERVER", "ASSAY_PUBLIC_URL", "ASSAY_LEASE_DURATION");
        assertThat(environments.worker(1).values())
                .contains(secrets.workerToken(), "127.0.0.1:9001")
                .doesNotContain("mail", "metadata", "personal", "0.0.0.0", secrets.encryptionKey());
        assertThat(environments.monitor().values())
                .contains("mail", "metadata")
                .doesNotContain(
                        "personal", secrets.workerToken(), secrets.adminToken().orElseThrow());
        assertThat(environments.master().values()).contains("metadata", "5s").doesNotContain("mail", "personal");
    }
}
