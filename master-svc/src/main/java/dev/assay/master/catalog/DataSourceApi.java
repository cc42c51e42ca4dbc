package dev.assay.master.catalog;

import com.google.protobuf.Empty;
import dev.assay.master.access.Caller;
import dev.assay.master.audit.AuditLog;
import dev.assay.master.dispatch.AwaitedJobs;
import dev.assay.master.rpc.Masks;
import dev.assay.master.rpc.Page;
import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Refusal;
import dev.assay.master.rpc.Slice;
import dev.assay.master.run.RunQueue;
import dev.assay.metadata.catalog.DataSourceRow;
import dev.assay.metadata.catalog.DataSourceStore;
import dev.assay.metadata.check.CheckStore;
import dev.assay.metadata.database.Transactions;
import dev.assay.v1.CreateDataSourceRequest;
import dev.assay.v1.DataSource;
import dev.assay.v1.DataSourceService;
import dev.assay.v1.DeleteDataSourceRequest;
import dev.assay.v1.GetDataSourceRequest;
import dev.assay.v1.Job;
import dev.assay.v1.ListDataSourcesRequest;
import dev.assay.v1.ListDataSourcesResponse;
import dev.assay.v1.ScanDataSourceRequest;
import dev.assay.v1.TestConnectionJob;
import dev.assay.v1.TestConnectionRequest;
import dev.assay.v1.TestConnectionResponse;
import dev.assay.v1.UpdateDataSourceRequest;
import io.quarkus.grpc.GrpcService;
import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.Optional;

/** The RPCs on data sources. */
@GrpcService
public class DataSourceApi implements DataSourceService {
    private static final String BODY = "data_source";

    private final Transactions transactions;
    private final Sources sources;
    private final DataSourceStore store;
    private final CheckStore checks;
    private final RunQueue runs;
    private final ScanNow scanNow;
    private final AwaitedJobs jobs;
    private final AuditLog audit;

    DataSourceApi(
            Transactions transactions,
            Sources sources,
            DataSourceStore store,
            CheckStore checks,
            RunQueue runs,
            ScanNow scanNow,
            AwaitedJobs jobs,
            AuditLog audit) {
        this.transactions = transactions;
        this.sources = sources;
        this.store = store;
        this.checks = checks;
        this.runs = runs;
        this.scanNow = scanNow;
        this.jobs = jobs;
        this.audit = audit;
    }

    @Override
    public Uni<DataSource> createDataSource(CreateDataSourceRequest request) {
        Caller caller = Caller.current();
        return transactions.run(() -> save(request.getDataSource(), Optional.empty(), caller));
    }

    @Override
    public Uni<DataSource> getDataSource(GetDataSourceRequest request) {
        return get(request.getName());
    }

    @Override
    public Uni<ListDataSourcesResponse> listDataSources(ListDataSourcesRequest request) {
        Page page = Page.of(request.getPageSize(), request.getPageToken(), request.getSkip());
        return transactions.run(() -> store.page(page.offset(), page.size())
                .chain(this::messages)
                .map(all -> Slice.fit(all, page.size()))
                .chain(found -> store.count()
                        .map(total -> ListDataSourcesResponse.newBuilder()
                                .addAllDataSources(found)
                                .setNextPageToken(page.nextByOffset(found.size(), total.intValue()))
                                .setTotalSize(total.intValue())
                                .build())));
    }

    @Override
    public Uni<DataSource> updateDataSource(UpdateDataSourceRequest request) {
        Caller caller = Caller.current();
        return transactions.run(() -> sources.lock("name", request.getName()).chain(stored -> {
            Refusal.requireEtag(BODY + ".etag", request.getDataSource().getEtag(), stored.revision);
            return save(
                    Masks.merge(SourceMessages.settings(stored), request.getDataSource(), request.getUpdateMask()),
                    Optional.of(stored),
                    caller);
        }));
    }

    @Override
    public Uni<Empty> deleteDataSource(DeleteDataSourceRequest request) {
        Caller caller = Caller.current();
        return transactions
                .run(() -> sources.lock("name", request.getName())
                        .call(source -> checks.countOfSource(source.id)
                                .invoke(count -> Refusal.requireForce(request.getForce(), source.name, count))
                                .call(() -> runs.cancelAllOfSource(source.id, "the data source was deleted"))
                                .call(() -> store.delete(source))
                                .call(count ->
                                        audit.record(caller, "data_source.delete", source.name, count + " checks"))))
                .replaceWith(Empty.getDefaultInstance());
    }

    @Override
    public Uni<TestConnectionResponse> testConnection(TestConnectionRequest request) {
        return transactions
                .run(() -> request.getName().isEmpty()
                        ? Uni.createFrom().item(Optional.<DataSourceRow>empty())
                        : sources.require("name", request.getName()).map(Optional::of))
                .map(stored -> Job.newBuilder()
                        .setDataSource(settingsToTest(request, stored))
                        .setTestConnection(TestConnectionJob.getDefaultInstance())
                        .build())
                .chain(jobs::ask)
                .map(answer -> answer.failure()
                        .map(problem -> TestConnectionResponse.newBuilder()
                                .setProblem(problem)
                                .build())
                        .orElse(answer.output().getConnection()));
    }

    @Override
    public Uni<DataSource> scanDataSource(ScanDataSourceRequest request) {
        return scanNow.scan("name", request.getName()).chain(() -> get(request.getName()));
    }

    private DataSource settingsToTest(TestConnectionRequest request, Optional<DataSourceRow> stored) {
        DataSource given = request.hasDataSource() || stored.isEmpty()
                // A form is tested before it has a name.
                ? request.getDataSource().toBuilder().setName("unsaved").build()
                : SourceMessages.settings(Sources.requireActive(stored.get(), "name"));
        Problems problems = new Problems().at(BODY);
        DataSource settings = sources.draft(given, stored, problems).settings();
        problems.throwIfAny();
        return settings.toBuilder()
                .setId(stored.map(source -> source.id).orElse(0L))
                .build();
    }

    private Uni<DataSource> save(DataSource given, Optional<DataSourceRow> stored, Caller caller) {
        Problems problems = new Problems().at(BODY);
        Sources.Draft draft = sources.draft(given, stored, problems);
        problems.throwIfAny();
        String name = draft.settings().getName();
        return store.byName(name)
                .invoke(namesake -> {
                    if (namesake.isPresent() && !namesake.equals(stored)) {
                        throw Refusal.alreadyExists(BODY + ".name", "data source", name);
                    }
                })
                .chain(() -> sources.save(draft, caller))
                .chain(this::message);
    }

    private Uni<DataSource> get(String name) {
        return transactions.run(() -> sources.require("name", name).chain(this::message));
    }

    private Uni<DataSource> message(DataSourceRow source) {
        return messages(List.of(source)).map(found -> found.get(0));
    }

    private Uni<List<DataSource>> messages(List<DataSourceRow> rows) {
        return store.datasetCounts(rows.stream().map(row -> row.id).toList())
                .map(counts -> rows.stream()
                        .map(row -> SourceMessages.full(row, counts.getOrDefault(row.id, 0)))
                        .toList());
    }
}
