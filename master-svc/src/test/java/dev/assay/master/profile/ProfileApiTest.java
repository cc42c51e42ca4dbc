package dev.assay.master.profile;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Empty;
import dev.assay.master.Api;
import dev.assay.master.ShopFixture;
import dev.assay.v1.BatchCreateChecksRequest;
import dev.assay.v1.Check;
import dev.assay.v1.ColumnProfile;
import dev.assay.v1.ComputeProfileRequest;
import dev.assay.v1.Dataset;
import dev.assay.v1.GetProfileRequest;
import dev.assay.v1.JobOutput;
import dev.assay.v1.Lease;
import dev.assay.v1.Problem;
import dev.assay.v1.Profile;
import dev.assay.v1.ProfileServiceGrpc;
import dev.assay.v1.SuggestRulesRequest;
import dev.assay.v1.Suggestion;
import dev.assay.v1.ValueCount;
import io.grpc.Status;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ProfileApiTest extends ShopFixture {
    private static final String SECRET = "ada@example.com";

    @Test
    void aProfileIsStoredUntilAnotherReplacesIt() {
        Api.refused(Status.Code.NOT_FOUND, this::get);
        Api.refused(Status.Code.NOT_FOUND, this::suggest);

        assertThat(compute(profile(100))).isEqualTo(profile(100)).isEqualTo(get());
        compute(profile(200));

        assertThat(get()).isEqualTo(profile(200));
    }

    @Test
    void aFailedProfileSaysWhyAndKeepsTheOldOne() {
        compute(profile(100));

        CompletableFuture<List<Problem>> refusal =
                CompletableFuture.supplyAsync(() -> Api.refused(Status.Code.FAILED_PRECONDITION, this::ask));
        worker.fail(worker.lease(), Problem.Reason.SOURCE_UNREACHABLE, "Cannot reach the shop");

        assertThat(refusal.join()).extracting(Problem::getMessage).containsExactly("Cannot reach the shop");
        assertThat(get()).isEqualTo(profile(100));
    }

    @Test
    void aColumnMaskedAfterProfilingIsHiddenInTheProfileAndItsSuggestions() {
        compute(profile(100));
        assertThat(suggest().toString()).contains(SECRET);

        updateOrders(Dataset.newBuilder().addMaskedColumns("email"));

        assertThat(get().getColumns(1).getIsMasked()).isTrue();
        assertThat(get().getColumns(1).getDistinctCount()).isEqualTo(1);
        assertThat(get() + " " + suggest()).doesNotContain(SECRET);
    }

    @Test
    void suggestionsLeaveOutWhatIsWatchedAndCanAllBeSaved() {
        compute(profile(100));
        addCheck(orders, "checks for orders:\n  - missing_percent(EMAIL) < 5");

        List<Suggestion> suggestions = suggest();
        assertThat(suggestions)
                .extracting(suggestion -> suggestion.getKind() + " " + suggestion.getColumn())
                .containsExactly("ROW_COUNT ", "NEVER_NULL id", "UNIQUE id", "ALLOWED_VALUES email");
        BatchCreateChecksRequest.Builder accepted = BatchCreateChecksRequest.newBuilder();
        suggestions.forEach(suggestion ->
                accepted.addChecks(Check.newBuilder().setDatasetName(orders).setCheckYml(suggestion.getCheckYml())));
        checks.batchCreateChecks(accepted.build());

        assertThat(checksOf(orders)).hasSize(5);
        assertThat(suggest()).isEmpty();
    }

    private static Profile profile(int rows) {
        return Profile.newBuilder()
                .setSampling(Profile.Sampling.WHOLE_TABLE)
                .setRowCount(rows)
                .setSampledRowCount(rows)
                .addColumns(ColumnProfile.newBuilder()
                        .setColumn(table("orders").getColumns(0))
                        .setDistinctCount(rows))
                .addColumns(ColumnProfile.newBuilder()
                        .setColumn(table("orders").getColumns(1))
                        .setDistinctCount(1)
                        .setMin(SECRET)
                        .setMax(SECRET)
                        .addTopValues(ValueCount.newBuilder().setValue(SECRET).setCount(rows)))
                .build();
    }

    private Profile compute(Profile found) {
        CompletableFuture<Profile> reply = CompletableFuture.supplyAsync(this::ask);
        Lease lease = worker.lease();
        assertThat(lease.getJob().getProfile().getDataset().getTableName()).isEqualTo("orders");
        worker.send(worker.about(lease)
                .setOutput(JobOutput.newBuilder().setProfile(found))
                .setFinished(Empty.getDefaultInstance()));
        return reply.join();
    }

    private Profile ask() {
        return profiles()
                .computeProfile(ComputeProfileRequest.newBuilder()
                        .setDatasetName(orders)
                        .build());
    }

    private Profile get() {
        return profiles()
                .getProfile(
                        GetProfileRequest.newBuilder().setDatasetName(orders).build());
    }

    private List<Suggestion> suggest() {
        return profiles()
                .suggestRules(
                        SuggestRulesRequest.newBuilder().setDatasetName(orders).build())
                .getSuggestionsList();
    }

    private ProfileServiceGrpc.ProfileServiceBlockingStub profiles() {
        return api.admin(ProfileServiceGrpc::newBlockingStub);
    }
}
