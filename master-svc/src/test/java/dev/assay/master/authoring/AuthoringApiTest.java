package dev.assay.master.authoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.google.protobuf.Empty;
import dev.assay.master.Api;
import dev.assay.master.ShopFixture;
import dev.assay.v1.AuthoringServiceGrpc;
import dev.assay.v1.Dimension;
import dev.assay.v1.ExplainChecksRequest;
import dev.assay.v1.ExplainChecksResponse;
import dev.assay.v1.Job;
import dev.assay.v1.JobOutput;
import dev.assay.v1.Lease;
import dev.assay.v1.ParseRuleRequest;
import dev.assay.v1.ParseRuleResponse;
import dev.assay.v1.PlannedStatement;
import dev.assay.v1.PrintRuleRequest;
import dev.assay.v1.PrintRuleResponse;
import dev.assay.v1.Problem;
import dev.assay.v1.Result;
import dev.assay.v1.Rule;
import dev.assay.v1.TaskDefinition;
import dev.assay.v1.TryCheckRequest;
import dev.assay.v1.TryCheckResponse;
import io.grpc.Status;
import io.quarkus.test.junit.QuarkusTest;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

@QuarkusTest
class AuthoringApiTest extends ShopFixture {
    private static final String PRESENT = "missing_count(email) = 0";

    @Test
    void textBecomesAFormAndTheFormTheSameText() {
        ParseRuleResponse parsed = parse(PRESENT, "");

        assertThat(parsed.getCheckName()).isEqualTo(PRESENT);
        assertThat(parsed.getDimension()).isEqualTo(Dimension.COMPLETENESS);
        assertThat(print(parsed.getRule()).getCheckYml().strip()).isEqualTo(PRESENT);
    }

    @Test
    void mistakesAndUnknownColumnsAreAnswersAndNotErrors() {
        ParseRuleResponse broken = parse(PRESENT + ":\n  filtre: id > 0", orders);
        ParseRuleResponse unknown = parse("missing_count(emial) = 0", orders);

        assertThat(broken.hasRule()).isFalse();
        assertThat(broken.getProblemsList())
                .extracting(Problem::getLine, Problem::getColumn)
                .containsExactly(tuple(2, 3));
        assertThat(unknown.hasRule()).isTrue();
        assertThat(unknown.getWarningsList())
                .extracting(Problem::getReason)
                .containsExactly(Problem.Reason.UNKNOWN_COLUMN);
    }

    @Test
    void anUnfinishedFormSaysWhatItLacks() {
        Rule.Builder rule = parse(PRESENT, "").getRule().toBuilder();
        rule.getMeasureBuilder().getMetricBuilder().clearColumns();

        assertThat(print(rule.build()).getProblemsList())
                .extracting(Problem::getField, Problem::getReason)
                .containsExactly(tuple("rule.measure.metric.columns", Problem.Reason.REQUIRED));
        Api.refused(
                Status.Code.INVALID_ARGUMENT,
                () -> print(rule.setFilter("x".repeat(300_000)).build()));
    }

    @Test
    void aTriedCheckRunsOnAWorkerAndSavesNothing() {
        CompletableFuture<TryCheckResponse> reply = CompletableFuture.supplyAsync(() -> tryCheck(PRESENT));

        Job job = answer(JobOutput.newBuilder()
                .addResults(Result.newBuilder().setState(Result.State.FAIL).setResultValue(3)));

        assertThat(job.getTryChecks().getTasks(0).getCheckYml()).isEqualTo(PRESENT);
        assertThat(job.getTryChecks().getExecutionDate().getSeconds())
                .isEqualTo(Instant.parse("2026-03-01T00:00:00Z").getEpochSecond());
        assertThat(reply.join().getResultsList())
                .extracting(Result::getState, Result::getResultValue, Result::getDimension)
                .containsExactly(tuple(Result.State.FAIL, 3.0, Dimension.COMPLETENESS));
        assertThat(checksOf(orders)).isEmpty();
    }

    @Test
    void textThatDoesNotParseNeverReachesAWorker() {
        assertThat(Api.refused(Status.Code.INVALID_ARGUMENT, () -> tryCheck("row_count >")))
                .extracting(Problem::getField, Problem::getReason)
                .containsExactly(tuple("check_yml", Problem.Reason.INVALID_SODACL));
        assertThat(jobCount("TRUE")).isZero();
    }

    @Test
    void theGivenChecksAreExplainedOrElseTheSavedOnes() {
        assertThat(explain(List.of())).isEqualTo(ExplainChecksResponse.getDefaultInstance());
        Api.refused(Status.Code.INVALID_ARGUMENT, () -> explain(Collections.nCopies(1001, PRESENT)));
        addCheck(orders, PRESENT);

        assertThat(namesSentToExplain(List.of())).containsExactly(PRESENT);
        assertThat(namesSentToExplain(List.of("row_count > 0", "nonsense")))
                .containsExactly("row_count > 0", "check_ymls[1]");
    }

    private List<String> namesSentToExplain(List<String> texts) {
        ExplainChecksResponse plan = ExplainChecksResponse.newBuilder()
                .addStatements(PlannedStatement.newBuilder().setSql("SELECT 1"))
                .build();
        CompletableFuture<ExplainChecksResponse> reply = CompletableFuture.supplyAsync(() -> explain(texts));
        Job job = answer(JobOutput.newBuilder().setPlan(plan));
        assertThat(reply.join()).isEqualTo(plan);
        return job.getExplainChecks().getTasksList().stream()
                .map(TaskDefinition::getCheckName)
                .toList();
    }

    private Job answer(JobOutput.Builder output) {
        Lease lease = worker.lease();
        worker.send(worker.about(lease).setOutput(output).setFinished(Empty.getDefaultInstance()));
        return lease.getJob();
    }

    private ParseRuleResponse parse(String text, String datasetName) {
        return authoring()
                .parseRule(ParseRuleRequest.newBuilder()
                        .setCheckYml(text)
                        .setDatasetName(datasetName)
                        .build());
    }

    private PrintRuleResponse print(Rule rule) {
        return authoring().printRule(PrintRuleRequest.newBuilder().setRule(rule).build());
    }

    private TryCheckResponse tryCheck(String text) {
        return authoring()
                .tryCheck(TryCheckRequest.newBuilder()
                        .setDatasetName(orders)
                        .setCheckYml(text)
                        .setDate("2026-03-01")
                        .build());
    }

    private ExplainChecksResponse explain(List<String> texts) {
        return authoring()
                .explainChecks(ExplainChecksRequest.newBuilder()
                        .setDatasetName(orders)
                        .addAllCheckYmls(texts)
                        .build());
    }

    private AuthoringServiceGrpc.AuthoringServiceBlockingStub authoring() {
        return api.admin(AuthoringServiceGrpc::newBlockingStub);
    }
}
