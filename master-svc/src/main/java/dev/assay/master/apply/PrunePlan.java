package dev.assay.master.apply;

import com.google.protobuf.Message;
import dev.assay.master.catalog.DatasetMessages;
import dev.assay.master.check.CheckMessages;
import dev.assay.master.rpc.Problems;
import dev.assay.metadata.catalog.ConfiguredDatasets.Configured;
import dev.assay.metadata.catalog.DatasetName;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.check.CheckRow;
import dev.assay.v1.AlertRule;
import dev.assay.v1.ApplyRequest;
import dev.assay.v1.Change;
import dev.assay.v1.Channel;
import dev.assay.v1.DataSource;
import dev.assay.v1.Dataset;
import dev.assay.v1.FieldDifference;
import dev.assay.v1.Problem;
import dev.assay.v1.Pruning;
import dev.assay.v1.Template;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Works out what pruning removes, and what stands in its way, from the state after a request was applied. */
final class PrunePlan {
    private static final int FEW_CHECKS = 10;

    /** The checks that one dataset loses, with their names by id, and whether it loses its settings. */
    record Trim(long datasetId, Map<Long, String> checks, boolean resets) {}

    final Set<String> sources;
    final Set<String> channels;
    final Set<String> rules;
    final Set<String> templates;
    final List<Trim> trims = new ArrayList<>();

    private final ApplyRequest request;
    private final Work work;
    private final Set<Long> checksOfDbt;
    private final Map<String, Integer> checksOfSources = new TreeMap<>();
    private final Set<String> mentionedSources;
    private final Set<String> usedAlready = new HashSet<>();
    private long formerChecks;

    /** {@code stored} has all but the datasets, each of which must then be shown to {@link #visit}. */
    PrunePlan(ApplyRequest request, ApplyRequest stored, Set<Long> checksOfDbt, Work work) {
        this.checksOfDbt = checksOfDbt;
        this.request = request;
        this.work = work;
        formerChecks = -work.response().getChangesList().stream()
                .filter(change -> change.getKind().equals("check") && change.getAction() == Change.Action.CREATED)
                .count();
        mentionedSources = names(request.getDataSourcesList(), DataSource::getName);
        mentionedSources.addAll(names(
                request.getDatasetsList(),
                dataset -> DatasetApplier.nameOf(dataset).source()));
        Pruning prune = request.getPrune();
        sources = unnamed(
                prune.getDataSources(),
                "data_source",
                stored.getDataSourcesList(),
                DataSource::getName,
                mentionedSources);
        channels = unnamed(
                prune.getChannels(),
                "channel",
                stored.getChannelsList(),
                Channel::getName,
                names(request.getChannelsList(), Channel::getName));
        rules = unnamed(
                prune.getAlertRules(),
                "alert_rule",
                stored.getAlertRulesList(),
                AlertRule::getName,
                names(request.getAlertRulesList(), AlertRule::getName));
        templates = unnamed(
                prune.getTemplates(),
                "template",
                stored.getTemplatesList(),
                Template::getName,
                names(request.getTemplatesList(), Template::getName));
        stored.getAlertRulesList().stream()
                .filter(rule -> !rules.contains(rule.getName()))
                .forEach(this::keep);
        uses("the daily summary", stored.getDailySummary().getAlertListList(), List.of());
    }

    void visit(Configured dataset) {
        DatasetRow row = dataset.row();
        String source = DatasetName.of(row).source();
        List<CheckRow> staying = new ArrayList<>(dataset.checks());
        // The built-in check's alert list follows those of the others.
        staying.removeIf(StoredSettings::isBuiltIn);
        if (sources.contains(source)) {
            staying.forEach(check -> checksOfSources.merge(source, 1, Integer::sum));
            staying.forEach(check -> report(row, check));
            return;
        }
        boolean isInScope = request.getPrune().getDatasets() && mentionedSources.contains(source);
        Dataset settings = DatasetMessages.settings(row);
        boolean resets = isInScope
                && !work.checkNames().containsKey(row.datasetName)
                && !settings.equals(reset(row))
                && staying.stream().noneMatch(check -> !check.isExternal && checksOfDbt.contains(check.id));
        if (resets) {
            report("dataset", row.datasetName, () -> Differences.between(settings, reset(row)));
        } else {
            uses("the dataset " + row.datasetName, List.of(row.reprocessChannel), List.of());
        }
        Map<Long, String> gone = new LinkedHashMap<>();
        for (CheckRow check : isInScope ? StoredSettings.written(dataset) : List.<CheckRow>of()) {
            if (checksOfDbt.contains(check.id)) {
                continue;
            }
            formerChecks++;
            if (!work.checkNames().getOrDefault(row.datasetName, Set.of()).contains(check.checkName)) {
                gone.put(check.id, CheckMessages.fullName(row.datasetName, check.checkName));
                report(row, check);
            }
        }
        staying.removeIf(check -> gone.containsKey(check.id));
        staying.forEach(check -> uses(
                "the check " + CheckMessages.fullName(row.datasetName, check.checkName),
                check.alertList,
                check.otherSourceNames));
        if (resets || !gone.isEmpty()) {
            trims.add(new Trim(row.id, gone, resets));
        }
    }

    /** The signs that the request is only a part of what was meant. */
    List<Problem> doubts() {
        List<String> doubts = new ArrayList<>();
        for (String source : sources) {
            doubts.add(
                    "the data source " + source + " with its " + checksOfSources.getOrDefault(source, 0) + " checks");
        }
        long gone = trims.stream().mapToLong(trim -> trim.checks().size()).sum();
        if (gone > FEW_CHECKS && gone * 2 > formerChecks) {
            doubts.add(gone + " of the " + formerChecks + " checks in the sources that it mentions");
        }
        return doubts.stream()
                .map(what -> Problems.problem(
                        "",
                        Problem.Reason.WRONG_STATE,
                        "pruning would delete " + what + ", and their history. If that is meant, add --force"))
                .toList();
    }

    /** The masks stay, since samples of other datasets' queries and profiles could still show those columns. */
    static Dataset reset(DatasetRow row) {
        return StoredSettings.UNTOUCHED.toBuilder()
                .addAllMaskedColumns(row.maskedColumns)
                .build();
    }

    private void keep(AlertRule rule) {
        String user = "the alert rule " + rule.getName();
        uses(user, rule.getAlertListList(), rule.getMatch().getSourcesList());
        uses(
                user,
                rule.getEscalation().getAlertListList(),
                rule.getMatch().getDatasetsList().stream()
                        .map(name -> name.split("\\.", -1)[0])
                        .toList());
    }

    private void uses(String user, List<String> channelNames, List<String> sourceNames) {
        channelNames.stream().filter(channels::contains).forEach(name -> refuse("channel " + name, user));
        sourceNames.stream().filter(sources::contains).forEach(name -> refuse("data source " + name, user));
    }

    private void refuse(String used, String user) {
        if (usedAlready.add(used)) {
            work.problems()
                    .add(
                            "",
                            Problem.Reason.IN_USE,
                            "cannot prune the " + used + ": " + user + " uses it",
                            "name",
                            user);
        }
    }

    private <T extends Message> Set<String> unnamed(
            boolean isPruned, String kind, List<T> stored, Function<T, String> nameOf, Set<String> named) {
        Set<String> gone = new TreeSet<>();
        for (T settings : stored) {
            String name = nameOf.apply(settings);
            if (isPruned && !named.contains(name)) {
                gone.add(name);
                report(kind, name, () -> Differences.ofRemoval(settings));
            }
        }
        return gone;
    }

    private void report(DatasetRow dataset, CheckRow check) {
        report(
                "check",
                CheckMessages.fullName(dataset.datasetName, check.checkName),
                () -> Differences.ofRemoval(CheckMessages.settings(check)));
    }

    private void report(String kind, String name, Supplier<List<FieldDifference>> differences) {
        work.response()
                .addChanges(Change.newBuilder()
                        .setKind(kind)
                        .setName(name)
                        .setAction(Change.Action.DELETED)
                        .addAllDifferences(request.getValidateOnly() ? differences.get() : List.of()));
    }

    private static <T> Set<String> names(List<T> records, Function<T, String> nameOf) {
        return records.stream().map(nameOf).map(String::strip).collect(Collectors.toCollection(HashSet::new));
    }
}
