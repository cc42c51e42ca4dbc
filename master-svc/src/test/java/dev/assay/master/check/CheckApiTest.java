package dev.assay.master.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.protobuf.ByteString;
import dev.assay.master.Api;
import dev.assay.master.ShopFixture;
import dev.assay.v1.BatchCreateChecksRequest;
import dev.assay.v1.Check;
import dev.assay.v1.CheckRevision;
import dev.assay.v1.Dimension;
import dev.assay.v1.ExportChecksRequest;
import dev.assay.v1.ImportChecksRequest;
import dev.assay.v1.ListCheckRevisionsRequest;
import dev.assay.v1.ListCheckRevisionsResponse;
import dev.assay.v1.ListChecksRequest;
import dev.assay.v1.ListChecksResponse;
import dev.assay.v1.Problem;
import dev.assay.v1.Result;
import dev.assay.v1.UpdateCheckRequest;
import io.grpc.Status;
import io.quarkus.test.junit.QuarkusTest;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class CheckApiTest extends ShopFixture {
    @Test
    void nameWeightAndDimensionHaveDefaults() {
        assertThat(addCheck(orders, "missing_count(email) = 0"))
                .extracting(Check::getCheckName, Check::getWeight, Check::getDimension, Check::getWarningsCount)
                .containsExactly("missing_count(email) = 0", 1, Dimension.COMPLETENESS, 0);
        Api.refused(Status.Code.ALREADY_EXISTS, () -> addCheck(orders, "missing_count(email) = 0"));
    }

    @Test
    void aColumnThatTheTableLacksIsOnlyAWarning() {
        assertThat(addCheck(orders, "missing_count(phone) = 0").getWarningsList())
                .extracting(Problem::getReason)
                .containsExactly(Problem.Reason.UNKNOWN_COLUMN);
    }

    @Test
    void badSodaClAndAnUnknownChannelAreNamed() {
        Check.Builder bad = Check.newBuilder()
                .setDatasetName(orders)
                .setCheckYml("checks for orders:\n  - missing_cuont(id) = 0")
                .addAlertList("nobody")
                .addAlertList("a@");
        assertThat(Api.refused(Status.Code.INVALID_ARGUMENT, () -> addCheck(bad)))
                .extracting(Problem::getField, Problem::getLine)
                .containsExactly(
                        tuple("check.check_yml", 2), tuple("check.alert_list[0]", 0), tuple("check.alert_list[1]", 0));
    }

    @Test
    void eachChangeIsARevisionAndAStaleOneIsAConflict() {
        Check check = addCheck(orders, "row_count > 0");
        UpdateCheckRequest update = UpdateCheckRequest.newBuilder()
                .setId(check.getId())
                .setCheck(Check.newBuilder().setCheckYml("freshness(id) < 1d").setEtag(check.getEtag()))
                .build();
        assertThat(checks.updateCheck(update).getDimension()).isEqualTo(Dimension.TIMELINESS);
        Api.refused(Status.Code.ABORTED, () -> checks.updateCheck(update));
        assertThat(checks.listCheckRevisions(ListCheckRevisionsRequest.newBuilder()
                                .setCheckId(check.getId())
                                .build())
                        .getRevisionsList())
                .extracting(revision -> revision.getCheck().getCheckYml(), CheckRevision::getAuthor)
                .containsExactly(tuple("freshness(id) < 1d", "admin"), tuple("row_count > 0", "admin"));
    }

    @Test
    void theLastPageOfRevisionsHasNoTokenEvenIfItIsFull() {
        Check check = addCheck(orders, "row_count > 0");
        Check changed = checks.updateCheck(UpdateCheckRequest.newBuilder()
                .setId(check.getId())
                .setCheck(Check.newBuilder().setCheckYml("row_count > 1"))
                .build());
        ListCheckRevisionsRequest.Builder request = ListCheckRevisionsRequest.newBuilder()
                .setCheckId(changed.getId())
                .setPageSize(1);

        ListCheckRevisionsResponse first = checks.listCheckRevisions(request.build());
        ListCheckRevisionsResponse last = checks.listCheckRevisions(
                request.setPageToken(first.getNextPageToken()).build());

        assertThat(last.getRevisionsList())
                .extracting(CheckRevision::getRevision)
                .containsExactly(1);
        assertThat(last.getNextPageToken()).isEmpty();
    }

    @Test
    void aBatchWithOneBadCheckSavesNoneAndManyProblemsStillFitTheReply() {
        BatchCreateChecksRequest.Builder batch = BatchCreateChecksRequest.newBuilder()
                .addChecks(Check.newBuilder().setDatasetName(orders).setCheckYml("row_count > 0"));
        IntStream.range(0, 300)
                .forEach(index -> batch.addChecks(
                        Check.newBuilder().setDatasetName(orders).setCheckYml("错".repeat(400) + index)));
        assertThat(Api.refused(Status.Code.INVALID_ARGUMENT, () -> checks.batchCreateChecks(batch.build()))
                        .get(0)
                        .getField())
                .isEqualTo("checks[1].check_yml");
        assertThat(checksOf(orders)).isEmpty();
    }

    @Test
    void anImportMakesOneCheckOfEachAndKeepsWhatAFileCannotSay() {
        addCheck(Check.newBuilder()
                .setDatasetName(orders)
                .setCheckYml("row_count > 0")
                .setOwner("growth-team"));
        importFile(
                "\uFEFFchecks for orders:\r\n  - row_count > 0\r\n  - max(id) < 9:\r\n      name: 上限\r\nchecks for customers:\r\n  - row_count > 1\r\n");
        importFile(checks.exportChecks(
                        ExportChecksRequest.newBuilder().setDatasetName(orders).build())
                .getSodacl());
        assertThat(checksOf(orders))
                .extracting(Check::getCheckName, Check::getOwner)
                .containsExactly(tuple("row_count > 0", "growth-team"), tuple("上限", ""));
        assertThat(checksOf(source + ".shop.customers")).hasSize(1);
    }

    @Test
    void anImportThatNamesAnUnknownTableSavesNothing() {
        assertThat(Api.refused(
                                Status.Code.NOT_FOUND,
                                () -> importFile(
                                        "checks for orders:\n  - row_count > 0\nchecks for nope:\n  - row_count > 0\n"))
                        .get(0)
                        .getLine())
                .isEqualTo(4);
        assertThat(checksOf(orders)).isEmpty();
    }

    @Test
    void listsFilterByStatusAndOwner() {
        addCheck(Check.newBuilder()
                .setDatasetName(orders)
                .setCheckYml("row_count > 0")
                .setOwner(source));
        trigger(orders, "");
        worker.finish(worker.lease(), Result.State.FAIL, 0);
        addCheck(Check.newBuilder()
                .setDatasetName(orders)
                .setCheckYml("row_count > 1")
                .setOwner(source));
        assertThat(checks.listChecks(ListChecksRequest.newBuilder()
                                .setOwner(source)
                                .addStates(Result.State.FAIL)
                                .setDimension(Dimension.COMPLETENESS)
                                .setOrderBy("weight desc")
                                .build())
                        .getChecksList())
                .extracting(Check::getCheckName)
                .containsExactly("row_count > 0");
        ListChecksResponse withPassing = checks.listChecks(ListChecksRequest.newBuilder()
                .setOwner(source)
                .addStates(Result.State.PASS)
                .addStates(Result.State.FAIL)
                .setOrderBy("check_name")
                .build());
        assertThat(withPassing.getChecksList()).extracting(Check::getCheckName).containsExactly("row_count > 0");
        assertThat(withPassing.getTotalSize()).isOne();
    }

    private void importFile(String text) {
        checks.importChecks(ImportChecksRequest.newBuilder()
                .setDatasetName(orders)
                .setContent(ByteString.copyFromUtf8(text))
                .build());
    }
}
