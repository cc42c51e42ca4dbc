package dev.assay.metadata.message;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.metadata.delivery.DeliveryRow;
import dev.assay.metadata.result.ResultRow;
import dev.assay.v1.Channel.Language;
import dev.assay.v1.Dependent;
import dev.assay.v1.Dimension;
import dev.assay.v1.Lineage;
import dev.assay.v1.Result;
import dev.assay.v1.ResultDetail;
import dev.assay.v1.Unit;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

class WordingTest {
    @Test
    void aFailureNamesTheNearestModelsAndTheExposuresDownstream() {
        Alert english = alert(Language.EN, Result.State.FAIL);
        assertThat(english.plainText()).contains("Downstream: m1, m2, m3, m4, m5, m6, m7, m8, m9, board and 3 more");
        assertThat(english.summary()).contains("Downstream: m1, m2, board and 10 more");
        assertThat(alert(Language.ZH, Result.State.FAIL).summary()).contains("下游：m1、m2、board 另有 10 个");
    }

    @Test
    void aRecoveryNamesNone() {
        assertThat(alert(Language.EN, Result.State.PASS).plainText()).doesNotContain("Downstream");
    }

    private static Alert alert(Language language, Result.State state) {
        Lineage.Builder lineage = Lineage.newBuilder().setTotalSize(13);
        for (int index = 1; index <= 12; index++) {
            lineage.addDependents(Dependent.newBuilder().setName("m" + index).setKind("model"));
        }
        lineage.addDependents(Dependent.newBuilder().setName("board").setKind("exposure"));
        ResultRow result = new ResultRow();
        result.state = state;
        result.unit = Unit.UNIT_UNSPECIFIED;
        result.dimension = Dimension.ACCURACY;
        result.executionDate = Instant.EPOCH;
        DeliveryRow delivery = new DeliveryRow();
        delivery.kind = state == Result.State.PASS ? DeliveryRow.Kind.RECOVERY : DeliveryRow.Kind.FAILURE;
        Subject subject = new Subject(
                result, "dw.mart.orders", "ids", ZoneOffset.UTC, ResultDetail.getDefaultInstance(), lineage.build());
        return new Wording(language, "https://assay.example.com").of(delivery, subject);
    }
}
