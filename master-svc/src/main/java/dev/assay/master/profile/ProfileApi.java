package dev.assay.master.profile;

import dev.assay.engine.check.Check;
import dev.assay.engine.profile.Masking;
import dev.assay.engine.profile.Suggestions;
import dev.assay.engine.sodacl.StoredCheck;
import dev.assay.engine.sodacl.Variables;
import dev.assay.engine.yaml.InvalidInput;
import dev.assay.master.catalog.Datasets;
import dev.assay.master.dispatch.DatasetJobs;
import dev.assay.master.rpc.Refusal;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.check.CheckRow;
import dev.assay.metadata.check.CheckStore;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.profile.ProfileStore;
import dev.assay.v1.ComputeProfileRequest;
import dev.assay.v1.GetProfileRequest;
import dev.assay.v1.Problem;
import dev.assay.v1.Profile;
import dev.assay.v1.ProfileService;
import dev.assay.v1.SuggestRulesRequest;
import dev.assay.v1.SuggestRulesResponse;
import io.quarkus.grpc.GrpcService;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;

/** The RPCs on profiles. Masks are applied at every read, so a column masked after profiling is hidden too. */
@GrpcService
public class ProfileApi implements ProfileService {
    private static final String NAME = "dataset_name";

    private final Transactions transactions;
    private final Datasets datasets;
    private final ProfileStore profiles;
    private final CheckStore checks;
    private final DatasetJobs jobs;
    private final Clock clock;

    private record Known(DatasetRow dataset, Profile profile, List<CheckRow> checks) {}

    ProfileApi(
            Transactions transactions,
            Datasets datasets,
            ProfileStore profiles,
            CheckStore checks,
            DatasetJobs jobs,
            Clock clock) {
        this.transactions = transactions;
        this.datasets = datasets;
        this.profiles = profiles;
        this.checks = checks;
        this.jobs = jobs;
        this.clock = clock;
    }

    @Override
    public Uni<Profile> getProfile(GetProfileRequest request) {
        return transactions.run(
                () -> datasets.require(NAME, request.getDatasetName()).chain(this::stored));
    }

    @Override
    public Uni<Profile> computeProfile(ComputeProfileRequest request) {
        return jobs.profile(request.getDatasetName())
                .chain(output -> transactions.run(() -> datasets.lock(NAME, request.getDatasetName())
                        .chain(dataset -> {
                            Profile profile = Masking.apply(output.getProfile(), dataset.maskedColumns);
                            return profiles.replace(dataset.id, profile).replaceWith(profile);
                        })));
    }

    @Override
    public Uni<SuggestRulesResponse> suggestRules(SuggestRulesRequest request) {
        return transactions
                .run(() -> datasets.require(NAME, request.getDatasetName())
                        .chain(dataset -> stored(dataset)
                                .chain(profile ->
                                        checks.ofDataset(dataset.id).map(rows -> new Known(dataset, profile, rows)))))
                // A wide table's thousands of rules take too long to print on an event loop.
                .emitOn(Infrastructure.getDefaultWorkerPool())
                .map(this::suggest);
    }

    private Uni<Profile> stored(DatasetRow dataset) {
        return profiles.of(dataset.id)
                .map(found -> found.orElseThrow(() -> Refusal.of(
                        NAME,
                        Problem.Reason.NOT_FOUND,
                        dataset.datasetName + " has no profile yet; compute one first",
                        "name",
                        dataset.datasetName)))
                .map(profile -> Masking.apply(profile, dataset.maskedColumns));
    }

    private SuggestRulesResponse suggest(Known known) {
        DatasetRow dataset = known.dataset();
        ZoneId zone = ZoneId.of(dataset.timeZone);
        Instant now = clock.instant();
        Variables variables = Variables.forRun(now, now, now, zone);
        List<Check> existing = known.checks().stream()
                .flatMap(check -> parse(check, dataset, variables))
                .toList();
        return SuggestRulesResponse.newBuilder()
                .addAllSuggestions(Suggestions.of(known.profile(), dataset.tableName, zone, existing))
                .build();
    }

    private static Stream<Check> parse(CheckRow check, DatasetRow dataset, Variables variables) {
        try {
            return Stream.of(StoredCheck.parse(check.checkYml, dataset.dbName, dataset.tableName, variables));
        } catch (InvalidInput e) {
            // A check that does not parse watches nothing.
            return Stream.of();
        }
    }
}
