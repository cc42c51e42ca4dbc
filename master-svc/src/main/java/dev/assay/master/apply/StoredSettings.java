package dev.assay.master.apply;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.master.alerting.AlertRules;
import dev.assay.master.catalog.DatasetMessages;
import dev.assay.master.catalog.SourceMessages;
import dev.assay.master.channel.Channels;
import dev.assay.master.check.CheckMessages;
import dev.assay.master.rpc.Refusal;
import dev.assay.master.schedule.Schedule;
import dev.assay.master.template.Templates;
import dev.assay.metadata.alerting.AlertRuleStore;
import dev.assay.metadata.alerting.DailySummaryStore;
import dev.assay.metadata.catalog.ConfiguredDatasets;
import dev.assay.metadata.catalog.ConfiguredDatasets.Configured;
import dev.assay.metadata.catalog.DataSourceRow;
import dev.assay.metadata.catalog.DataSourceStore;
import dev.assay.metadata.channel.ChannelRow;
import dev.assay.metadata.channel.ChannelStore;
import dev.assay.metadata.check.CheckRow;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.partition.PartitionStore;
import dev.assay.metadata.secret.Secrets;
import dev.assay.metadata.secret.WrongKeyException;
import dev.assay.metadata.template.TemplateStore;
import dev.assay.v1.AppliedDataset;
import dev.assay.v1.ApplyRequest;
import dev.assay.v1.Dataset;
import dev.assay.v1.ExportRequest;
import dev.assay.v1.ExportResponse;
import dev.assay.v1.Partitioning;
import dev.assay.v1.Problem;
import dev.assay.v1.SecretName;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads what people have set up in the form of a request to apply, in the open transaction. */
@ApplicationScoped
class StoredSettings {
    /** Those of a table that a scan has just found. */
    static final Dataset UNTOUCHED = Dataset.newBuilder()
            .setScheduleInterval(Schedule.DEFAULT_TEXT)
            .setTimeZone(Schedule.DEFAULT_ZONE)
            .setIsActive(false)
            .build();

    private static final String TOKEN_START = "after-";

    private final DataSourceStore sources;
    private final ChannelStore channels;
    private final ConfiguredDatasets datasets;
    private final AlertRuleStore rules;
    private final DailySummaryStore summaries;
    private final TemplateStore templates;
    private final Secrets secrets;

    StoredSettings(
            DataSourceStore sources,
            ChannelStore channels,
            ConfiguredDatasets datasets,
            AlertRuleStore rules,
            DailySummaryStore summaries,
            TemplateStore templates,
            Secrets secrets) {
        this.sources = sources;
        this.channels = channels;
        this.datasets = datasets;
        this.rules = rules;
        this.summaries = summaries;
        this.templates = templates;
        this.secrets = secrets;
    }

    Uni<ExportResponse> export(ExportRequest request) {
        List<String> only = List.copyOf(request.getDataSourceNamesList());
        if (request.getPageToken().isEmpty()) {
            return head(only)
                    .map(head -> head.toBuilder().setNextPageToken(TOKEN_START).build());
        }
        return datasets.after(lastName(request.getPageToken()), only)
                .chain(page -> sources.list("isActive", false)
                        .map(inactive -> page(
                                page, inactive.stream().map(source -> source.id).collect(Collectors.toSet()))));
    }

    /** All but the datasets. If {@code only} names sources, nothing but those. */
    Uni<ExportResponse> head(List<String> only) {
        ExportResponse.Builder head = ExportResponse.newBuilder();
        return sources.page(0, Integer.MAX_VALUE)
                .invoke(rows -> rows.stream()
                        .filter(row -> only.isEmpty() || only.contains(row.name))
                        .forEach(row -> add(row, head)))
                .call(() -> only.isEmpty() ? addShared(head) : Steps.done())
                .call(Sql::flushAndForget)
                .map(ignored -> head.build());
    }

    /** The checks that a file can name, by name. */
    static List<CheckRow> written(Configured dataset) {
        return dataset.checks().stream()
                .filter(check -> !isBuiltIn(check) && !check.isExternal)
                .sorted(Comparator.comparing(check -> check.checkName))
                .toList();
    }

    static boolean isBuiltIn(CheckRow check) {
        return check.checkName.equals(PartitionStore.ARRIVAL_CHECK);
    }

    static AppliedDataset message(Configured dataset) {
        return AppliedDataset.newBuilder()
                .setDataset(inWholeSeconds(DatasetMessages.settings(dataset.row())).toBuilder()
                        .setDatasetName(dataset.row().datasetName))
                .addAllHolidays(dataset.holidays())
                .addAllChecks(
                        written(dataset).stream().map(CheckMessages::settings).toList())
                .build();
    }

    /** A partitioning is stored as it was sent, and a file can tell neither fractions nor zero from nothing. */
    static Dataset inWholeSeconds(Dataset dataset) {
        if (!dataset.hasPartitioning()) {
            return dataset;
        }
        Partitioning.Builder partitioning = dataset.getPartitioning().toBuilder();
        partitioning.getAllowedLatenessBuilder().clearNanos();
        return dataset.toBuilder().setPartitioning(partitioning).build();
    }

    static SecretName secret(String kind, String name, String field) {
        return SecretName.newBuilder()
                .setKind(kind)
                .setName(name)
                .setField(field)
                .build();
    }

    private Uni<?> addShared(ExportResponse.Builder head) {
        ApplyRequest.Builder all = head.getConfigurationBuilder();
        return channels.page(0, Integer.MAX_VALUE)
                .invoke(rows -> rows.forEach(row -> add(row, head)))
                .chain(rules::all)
                .invoke(found -> found.forEach(
                        rule -> all.addAlertRules(rule.toBuilder().clearId().clearEtag())))
                .chain(summaries::get)
                .invoke(row -> all.setDailySummary(AlertRules.withDefaults(row.summary())))
                .chain(() -> templates.page(0, Integer.MAX_VALUE))
                .invoke(rows -> rows.forEach(row -> all.addTemplates(Templates.settings(row))));
    }

    private void add(DataSourceRow row, ExportResponse.Builder head) {
        head.getConfigurationBuilder().addDataSources(SourceMessages.settings(row));
        if (hasPassword(row)) {
            head.addSecrets(secret("data_source", row.name, "password"));
        }
    }

    private static void add(ChannelRow row, ExportResponse.Builder head) {
        head.getConfigurationBuilder().addChannels(Channels.openSettings(row));
        if (!row.urlHost.isEmpty()) {
            head.addSecrets(secret("channel", row.name, "url"));
        }
        if (row.sealedSecret != null) {
            head.addSecrets(secret("channel", row.name, "secret"));
        }
    }

    private boolean hasPassword(DataSourceRow row) {
        try {
            return !secrets.open(row.sealedPassword).isEmpty();
        } catch (WrongKeyException e) {
            return true;
        }
    }

    private static ExportResponse page(List<Configured> page, Set<Long> inactiveSources) {
        ExportResponse.Builder response = ExportResponse.newBuilder();
        ApplyRequest.Builder configuration = response.getConfigurationBuilder();
        for (Configured stored : page) {
            AppliedDataset dataset = message(stored);
            if (dataset.getChecksCount() + dataset.getHolidaysCount() > 0
                    || !DatasetMessages.settings(stored.row()).equals(UNTOUCHED)) {
                configuration.addDatasets(dataset.toBuilder()
                        .setAllowMissing(
                                stored.row().isMissing || inactiveSources.contains(stored.row().dataSourceId)));
            }
        }
        if (!page.isEmpty()) {
            byte[] last = page.get(page.size() - 1).row().datasetName.getBytes(UTF_8);
            response.setNextPageToken(
                    TOKEN_START + Base64.getUrlEncoder().withoutPadding().encodeToString(last));
        }
        return response.build();
    }

    private static String lastName(String token) {
        if (!token.matches(TOKEN_START + "[\\w-]{0,4000}") || (token.length() - TOKEN_START.length()) % 4 == 1) {
            throw Refusal.of("page_token", Problem.Reason.INVALID, "is not the next_page_token of an export");
        }
        return new String(Base64.getUrlDecoder().decode(token.substring(TOKEN_START.length())), UTF_8);
    }
}
