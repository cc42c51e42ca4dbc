package dev.assay.metadata.secret;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class SecretsTest {
    private static final String KEY = "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA=";

    private final Secrets secrets = new Secrets(KEY);

    @Test
    void theSameSecretIsSealedDifferentlyEachTime() {
        assertThat(secrets.seal("口令")).isNotEqualTo(secrets.seal("口令"));
        assertThat(secrets.open(secrets.seal("口令"))).isEqualTo("口令");
    }

    @Test
    void anotherKeyOrAChangedByteOpensNothing() {
        byte[] sealed = secrets.seal("secret");
        assertThatThrownBy(() -> new Secrets(KEY.replaceFirst("A", "B")).open(sealed))
                .isInstanceOf(WrongKeyException.class);
        sealed[sealed.length - 1]++;
        assertThatThrownBy(() -> secrets.open(sealed)).isInstanceOf(WrongKeyException.class);
    }

    @Test
    void aShortKeyIsRefusedWithoutBeingRepeated() {
        assertThatThrownBy(() -> new Secrets("hunter2"))
                .hasMessageContaining("ASSAY_ENCRYPTION_KEY")
                .hasMessageNotContaining("hunter2");
    }
}
