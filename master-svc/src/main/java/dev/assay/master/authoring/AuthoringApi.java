package dev.assay.master.authoring;

import dev.assay.engine.form.RuleForm;
import dev.assay.master.access.Caller;
import dev.assay.master.catalog.Datasets;
import dev.assay.master.check.CheckInspector;
import dev.assay.master.check.CheckInspector.Findings;
import dev.assay.master.dispatch.DatasetJobs;
import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Refusal;
import dev.assay.master.series.StoredPast;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.check.CheckStore;
import dev.assay.metadata.database.Transactions;
import dev.assay.v1.AuthoringService;
import dev.assay.v1.ExplainChecksRequest;
import dev.assay.v1.ExplainChecksResponse;
import dev.assay.v1.JobOutput;
import dev.assay.v1.ParseRuleRequest;
import dev.assay.v1.ParseRuleResponse;
import dev.assay.v1.PrintRuleRequest;
import dev.assay.v1.PrintRuleResponse;
import dev.assay.v1.Problem;
import dev.assay.v1.Result;
import dev.assay.v1.TaskDefinition;
import dev.assay.v1.TryCheckRequest;
import dev.assay.v1.TryCheckResponse;
import io.quarkus.grpc.GrpcService;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import java.util.ArrayList;
import java.util.List;

/** The RPCs behind the rule builder. */
@GrpcService
public class AuthoringApi implements AuthoringService {
    private static final String NAME = "dataset_name";
    private static final String CHECKS = "check_ymls";
    private static final int MAX_RULE_BYTES = 256 * 1024;
    private static final int MAX_EXPLAINED_CHECKS = 1000;
    private static final int MAX_EXPLAINED_LENGTH = 1_000_000;
    // Clients refuse a reply of more than 4 MiB.
    private static final int MAX_REPLY_BYTES = 3 * 1024 * 1024;

    private final Transactions transactions;
    private final Datasets datasets;
    private final CheckStore checks;
    private final DatasetJobs jobs;
    private final StoredPast past;

    AuthoringApi(Transactions transactions, Datasets datasets, CheckStore checks, DatasetJobs jobs, StoredPast past) {
        this.past = past;
        this.transactions = transactions;
        this.datasets = datasets;
        this.checks = checks;
        this.jobs = jobs;
    }

    @Override
    public Uni<ParseRuleResponse> parseRule(ParseRuleRequest request) {
        String text = request.getCheckYml();
        Uni<Findings> findings = request.getDatasetName().isEmpty()
                ? Uni.createFrom().item(() -> CheckInspector.inspect(text))
                : dataset(request.getDatasetName()).map(dataset -> CheckInspector.inspect(text, dataset));
        return findings.map(found -> {
            ParseRuleResponse.Builder response = ParseRuleResponse.newBuilder()
                    .addAllProblems(found.problems())
                    .addAllWarnings(found.warnings());
            if (found.problems().isEmpty()) {
                response.setCheckName(found.name()).setDimension(found.dimension());
                RuleForm.fromText(text).ifPresent(response::setRule);
            }
            return response.build();
        });
    }

    @Override
    public Uni<PrintRuleResponse> printRule(PrintRuleRequest request) {
        if (request.getRule().getSerializedSize() > MAX_RULE_BYTES) {
            throw Refusal.of(
                    "rule",
                    Problem.Reason.TOO_LONG,
                    "is larger than " + MAX_RULE_BYTES + " bytes",
                    "max",
                    MAX_RULE_BYTES);
        }
        RuleForm.Printed printed = RuleForm.toText(request.getRule());
        Problems problems = new Problems().at("rule");
        for (RuleForm.FieldProblem problem : printed.problems()) {
            problems.add(
                    problem.field(),
                    problem.missing() ? Problem.Reason.REQUIRED : Problem.Reason.INVALID,
                    problem.message());
        }
        return Uni.createFrom()
                .item(PrintRuleResponse.newBuilder()
                        .setCheckYml(printed.checkYml())
                        .addAllProblems(problems.list())
                        .build());
    }

    @Override
    public Uni<TryCheckResponse> tryCheck(TryCheckRequest request) {
        Caller caller = Caller.current();
        return dataset(request.getDatasetName()).chain(dataset -> {
            Findings found = CheckInspector.inspect(request.getCheckYml(), dataset);
            if (!found.problems().isEmpty()) {
                throw Refusal.of(found.problems());
            }
            caller.requireSources(found.otherSourceNames());
            return transactions
                    .run(() -> past.addTo(task(found.name(), request.getCheckYml()), dataset, request.getDate()))
                    .chain(task -> jobs.tryChecks(dataset.datasetName, List.of(task), request.getDate()))
                    .map(output -> tried(output, dataset, found));
        });
    }

    @Override
    public Uni<ExplainChecksResponse> explainChecks(ExplainChecksRequest request) {
        Uni<List<TaskDefinition>> tasks = request.getCheckYmlsCount() == 0
                ? saved(request.getDatasetName())
                : given(Caller.current(), request.getDatasetName(), request.getCheckYmlsList());
        return tasks.chain(list -> list.isEmpty()
                ? Uni.createFrom().item(ExplainChecksResponse.getDefaultInstance())
                : jobs.explain(request.getDatasetName(), list).map(JobOutput::getPlan));
    }

    private Uni<List<TaskDefinition>> saved(String datasetName) {
        return transactions
                .run(() -> datasets.require(NAME, datasetName).chain(dataset -> checks.ofDataset(dataset.id)))
                .map(rows -> rows.stream()
                        .map(check -> task(check.checkName, check.checkYml))
                        .toList());
    }

    private Uni<List<TaskDefinition>> given(Caller caller, String datasetName, List<String> texts) {
        Problems problems = new Problems();
        problems.maxCount(CHECKS, texts, MAX_EXPLAINED_CHECKS);
        problems.maxLength(CHECKS, String.join("", texts), MAX_EXPLAINED_LENGTH);
        problems.throwIfAny();
        return dataset(datasetName)
                .emitOn(Infrastructure.getDefaultWorkerPool())
                .map(dataset -> {
                    List<TaskDefinition> tasks = new ArrayList<>();
                    for (String text : texts) {
                        Findings found = CheckInspector.inspect(text, dataset);
                        caller.requireSources(found.otherSourceNames());
                        String name = found.name();
                        tasks.add(task(name.isEmpty() ? CHECKS + "[" + tasks.size() + "]" : name, text));
                    }
                    return tasks;
                });
    }

    private Uni<DatasetRow> dataset(String name) {
        return transactions.run(() -> datasets.require(NAME, name));
    }

    private static TryCheckResponse tried(JobOutput output, DatasetRow dataset, Findings found) {
        TryCheckResponse.Builder response = TryCheckResponse.newBuilder();
        // The worker keeps the verdicts of one check under 2 MiB. Samples fill what room is left.
        long bytes = output.getSerializedSize();
        for (Result result : output.getResultsList()) {
            response.addResults(
                    result.toBuilder().setDatasetName(dataset.datasetName).setDimension(found.dimension()));
        }
        for (int index = response.getResultsCount() - 1; index >= 0 && bytes > MAX_REPLY_BYTES; index--) {
            bytes -= response.getResults(index).getDetail().getSample().getSerializedSize();
            response.getResultsBuilder(index).getDetailBuilder().clearSample();
        }
        return response.build();
    }

    private static TaskDefinition task(String name, String checkYml) {
        return TaskDefinition.newBuilder()
                .setCheckName(name)
                .setCheckYml(checkYml)
                .build();
    }
}
