package dev.assay.master.template;

import com.google.protobuf.Empty;
import dev.assay.engine.source.SourceEngine;
import dev.assay.master.access.Caller;
import dev.assay.master.audit.AuditLog;
import dev.assay.master.catalog.Datasets;
import dev.assay.master.rpc.Page;
import dev.assay.master.rpc.Refusal;
import dev.assay.master.rpc.Slice;
import dev.assay.metadata.catalog.DataSourceStore;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.template.TemplateRow;
import dev.assay.metadata.template.TemplateStore;
import dev.assay.v1.CreateTemplateRequest;
import dev.assay.v1.DeleteTemplateRequest;
import dev.assay.v1.FillTemplateRequest;
import dev.assay.v1.FillTemplateResponse;
import dev.assay.v1.ListTemplatesRequest;
import dev.assay.v1.ListTemplatesResponse;
import dev.assay.v1.Template;
import dev.assay.v1.TemplateService;
import io.quarkus.grpc.GrpcService;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import java.util.Map;

/** The RPCs on templates. Those that read SodaCL leave the event loop for it. */
@GrpcService
public class TemplateApi implements TemplateService {
    private final TemplateStore templates;
    private final Datasets datasets;
    private final DataSourceStore sources;
    private final AuditLog audit;
    private final Transactions transactions;

    TemplateApi(
            TemplateStore templates,
            Datasets datasets,
            DataSourceStore sources,
            AuditLog audit,
            Transactions transactions) {
        this.templates = templates;
        this.datasets = datasets;
        this.sources = sources;
        this.audit = audit;
        this.transactions = transactions;
    }

    @Override
    public Uni<Template> createTemplate(CreateTemplateRequest request) {
        Caller caller = Caller.current();
        Template template = request.getTemplate();
        String name = template.getName().strip();
        return Steps.done()
                .emitOn(Infrastructure.getDefaultWorkerPool())
                .invoke(() -> TemplateForm.check(template))
                .chain(() -> transactions.run(() -> templates
                        .persist(row(name, template, caller))
                        .call(() -> audit.record(caller, "template.create", name, ""))))
                .onFailure(Transactions::isDuplicateKey)
                .transform(duplicate -> Refusal.alreadyExists("template.name", "template", name))
                .map(TemplateApi::message);
    }

    @Override
    public Uni<ListTemplatesResponse> listTemplates(ListTemplatesRequest request) {
        Page page = Page.of(request.getPageSize(), request.getPageToken());
        return transactions
                .run(() -> templates.page(page.offset(), page.size() + 1))
                .map(found -> Slice.byOffset(
                        page, found.stream().map(TemplateApi::message).toList()))
                .map(slice -> ListTemplatesResponse.newBuilder()
                        .addAllTemplates(slice.records())
                        .setNextPageToken(slice.nextPageToken())
                        .build());
    }

    @Override
    public Uni<Empty> deleteTemplate(DeleteTemplateRequest request) {
        Caller caller = Caller.current();
        return transactions
                .run(() -> require(request.getId())
                        .call(templates::delete)
                        .chain(template -> audit.record(caller, "template.delete", template.name, "")))
                .replaceWith(Empty.getDefaultInstance());
    }

    @Override
    public Uni<FillTemplateResponse> fillTemplate(FillTemplateRequest request) {
        return transactions
                .run(() -> require(request.getId())
                        .chain(template ->
                                fillingFor(request.getDatasetName()).map(filling -> Map.entry(template, filling))))
                .emitOn(Infrastructure.getDefaultWorkerPool())
                .map(found -> found.getValue().fill(found.getKey(), request.getValuesMap()))
                .map(checkYml ->
                        FillTemplateResponse.newBuilder().setCheckYml(checkYml).build());
    }

    private Uni<Filling> fillingFor(String datasetName) {
        return datasets.require("dataset_name", datasetName)
                .chain(dataset -> sources.findById(dataset.dataSourceId)
                        .map(source -> new Filling(dataset, SourceEngine.valueOf(source.engine.name()))));
    }

    private Uni<TemplateRow> require(long id) {
        return templates.findById(id).onItem().ifNull().failWith(() -> Refusal.notFound("id", "template", id));
    }

    private static TemplateRow row(String name, Template template, Caller caller) {
        TemplateRow row = new TemplateRow();
        row.name = name;
        row.description = template.getDescription();
        row.checkYml = template.getCheckYml();
        row.parameters = template.getParametersList();
        row.author = caller.name();
        return row;
    }

    private static Template message(TemplateRow row) {
        return Templates.settings(row).toBuilder()
                .setId(row.id)
                .setAuthor(row.author)
                .build();
    }
}
