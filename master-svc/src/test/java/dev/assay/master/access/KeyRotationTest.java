package dev.assay.master.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.master.ShopFixture;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.secret.KeyRotation;
import dev.assay.metadata.secret.Secrets;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

@QuarkusTest
class KeyRotationTest extends ShopFixture {
    private static final String CURRENT_KEY = Base64.getEncoder().encodeToString(new byte[32]);
    private static final String OLD_KEY = "B".repeat(42) + "A=";

    @Inject
    Transactions transactions;

    @Test
    void secretUnderAnOldKeyMovesToTheCurrentOneOnce() {
        api.metadata()
                .execute("UPDATE data_source SET sealed_password = x'%s' WHERE name = '%s'"
                        .formatted(HexFormat.of().formatHex(new Secrets(OLD_KEY).seal("旧 password")), source));
        KeyRotation.Outcome withoutTheKey = rotate(List.of());

        assertThat(rotate(List.of(OLD_KEY))).isEqualTo(new KeyRotation.Outcome(1, withoutTheKey.unreadable() - 1));
        assertThat(rotate(List.of(OLD_KEY)).resealed()).isZero();
        String stored = api.metadata()
                .column("SELECT HEX(sealed_password) FROM data_source WHERE name = '" + source + "'")
                .get(0);
        assertThat(new Secrets(CURRENT_KEY).open(HexFormat.of().parseHex(stored)))
                .isEqualTo("旧 password");
    }

    private KeyRotation.Outcome rotate(List<String> oldKeys) {
        return new KeyRotation(new Secrets(CURRENT_KEY, Optional.of(oldKeys)), transactions)
                .runOnce()
                .await()
                .indefinitely();
    }
}
