package dev.assay.master.dbt;

import dev.assay.master.access.Caller;
import dev.assay.master.catalog.Datasets;
import dev.assay.master.rpc.Problems;
import dev.assay.metadata.database.Transactions;
import dev.assay.v1.DbtNode;
import dev.assay.v1.DbtResult;
import dev.assay.v1.DbtService;
import dev.assay.v1.DbtTest;
import dev.assay.v1.ImportDbtProjectRequest;
import dev.assay.v1.ImportDbtProjectResponse;
import dev.assay.v1.LoadDbtResultsRequest;
import dev.assay.v1.LoadDbtResultsResponse;
import dev.assay.v1.Problem;
import dev.assay.v1.Result;
import io.quarkus.grpc.GrpcService;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import java.time.Clock;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The RPCs of {@code DbtService}. */
@GrpcService
public class DbtApi implements DbtService {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(9);
    private static final int MAX_NODES = 20_000;
    private static final int MAX_PARENTS = 200_000;
    private static final int MAX_TESTS = 50_000;
    private static final int MAX_RESULTS = 1000;
    private static final int MAX_NAME = 255;
    private static final int MAX_SHORT_NAME = 128;
    // Earlier runs are passed over once a later one is loaded, so a wrong clock must not get far.
    private static final Duration MAX_AHEAD = Duration.ofDays(7);

    private final Transactions transactions;
    private final Projects projects;
    private final ResultLoader loader;
    private final Clock clock;

    DbtApi(Transactions transactions, Projects projects, ResultLoader loader, Clock clock) {
        this.transactions = transactions;
        this.projects = projects;
        this.loader = loader;
        this.clock = clock;
    }

    @Override
    public Uni<ImportDbtProjectResponse> importDbtProject(ImportDbtProjectRequest request) {
        Caller caller = Caller.current();
        // Walking a large graph takes too long for the event loop.
        return Uni.createFrom()
                .item(request)
                .emitOn(Infrastructure.getDefaultWorkerPool())
                .invoke(DbtApi::checkShape)
                .map(checked -> new Graph(checked.getNodesList()).lineages())
                .chain(lineages -> transactions.runAndKeepIf(
                        !request.getValidateOnly(), TIME_LIMIT, () -> projects.save(request, lineages, caller)));
    }

    @Override
    public Uni<LoadDbtResultsResponse> loadDbtResults(LoadDbtResultsRequest request) {
        Caller caller = Caller.current();
        checkShape(request);
        return transactions.runAndKeepIf(!request.getValidateOnly(), () -> loader.load(request, caller));
    }

    private static void checkShape(ImportDbtProjectRequest request) {
        Problems problems = new Problems();
        problems.required("project", request.getProject(), MAX_SHORT_NAME);
        problems.maxCount("nodes", request.getNodesList(), MAX_NODES);
        problems.maxCount("tests", request.getTestsList(), MAX_TESTS);
        if (request.getNodesList().stream().mapToInt(DbtNode::getParentsCount).sum() > MAX_PARENTS) {
            problems.add(
                    "nodes", Problem.Reason.TOO_MANY, "have more than " + MAX_PARENTS + " parents", "max", MAX_PARENTS);
        }
        problems.throwIfAny();
        for (int index = 0; index < request.getNodesCount(); index++) {
            DbtNode node = request.getNodes(index);
            Problems at = problems.at("nodes[" + index + "]");
            at.required("name", node.getName(), MAX_NAME);
            at.maxLength("kind", node.getKind(), MAX_SHORT_NAME);
            at.maxLength("owner", node.getOwner(), MAX_SHORT_NAME);
        }
        Set<String> ids = new HashSet<>();
        Set<List<String>> names = new HashSet<>();
        for (int index = 0; index < request.getTestsCount(); index++) {
            DbtTest test = request.getTests(index);
            Problems at = problems.at("tests[" + index + "]");
            requireNew(test.getUniqueId(), ids, at);
            if (test.getDatasetName().isEmpty() && test.getCheckYml().isEmpty()) {
                continue;
            }
            Datasets.checkedName("dataset_name", test.getDatasetName(), at);
            at.required("check_name", test.getCheckName(), MAX_NAME);
            at.maxLength("owner", test.getOwner(), MAX_SHORT_NAME);
            if (!names.add(List.of(test.getDatasetName(), test.getCheckName().strip()))) {
                at.add("check_name", Problem.Reason.INVALID, "is also that of another test of the dataset");
            }
        }
        problems.throwIfAny();
    }

    private void checkShape(LoadDbtResultsRequest request) {
        Problems problems = new Problems();
        long seconds = request.getRunTime().getSeconds();
        if (seconds <= 0) {
            problems.add("run_time", Problem.Reason.REQUIRED, "is required");
        } else if (seconds > clock.instant().plus(MAX_AHEAD).getEpochSecond()) {
            problems.add("run_time", Problem.Reason.INVALID_DATE, "is more than a week ahead of the master's clock");
        }
        problems.maxCount("results", request.getResultsList(), MAX_RESULTS);
        problems.throwIfAny();
        Set<String> ids = new HashSet<>();
        for (int index = 0; index < request.getResultsCount(); index++) {
            DbtResult result = request.getResults(index);
            Problems at = problems.at("results[" + index + "]");
            requireNew(result.getUniqueId(), ids, at);
            if (result.getState() == Result.State.STATE_UNSPECIFIED || result.getState() == Result.State.UNRECOGNIZED) {
                at.add("state", Problem.Reason.REQUIRED, "is required");
            }
            if (!Double.isFinite(result.getFailures())) {
                at.add("failures", Problem.Reason.INVALID, "must be finite");
            }
        }
        problems.throwIfAny();
    }

    private static void requireNew(String uniqueId, Set<String> seen, Problems problems) {
        if (uniqueId.isBlank()) {
            problems.add("unique_id", Problem.Reason.REQUIRED, "is required");
        } else if (!seen.add(uniqueId)) {
            problems.add("unique_id", Problem.Reason.INVALID, "comes twice");
        }
    }
}
