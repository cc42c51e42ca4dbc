package dev.assay.master.alerting;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.Timestamp;
import dev.assay.engine.yaml.Hints;
import dev.assay.master.catalog.Datasets;
import dev.assay.master.catalog.Sources;
import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Refusal;
import dev.assay.metadata.alerting.SilenceRow;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.catalog.DatasetStore;
import dev.assay.metadata.check.CheckRow;
import dev.assay.metadata.check.CheckStore;
import dev.assay.metadata.database.Steps;
import dev.assay.v1.Problem;
import dev.assay.v1.Silence;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;

/** Checks a silence as a user gave it, and finds what it names. */
@ApplicationScoped
class SilenceForm {
    private static final int MAX_REASON = 1000;
    private static final int MAX_OWNER = 128;
    private static final Duration LONGEST = Duration.ofDays(366);

    private final Sources sources;
    private final Datasets datasets;
    private final DatasetStore datasetStore;
    private final CheckStore checks;

    SilenceForm(Sources sources, Datasets datasets, DatasetStore datasetStore, CheckStore checks) {
        this.sources = sources;
        this.datasets = datasets;
        this.datasetStore = datasetStore;
        this.checks = checks;
    }

    Uni<SilenceRow> checked(Silence given, Instant now) {
        Problems problems = new Problems().at("silence");
        SilenceRow row = new SilenceRow();
        row.owner = given.getOwner().strip();
        row.reason = given.getReason().strip();
        problems.required("reason", row.reason, MAX_REASON);
        problems.maxLength("owner", row.owner, MAX_OWNER);
        checkScope(given, problems);
        setTimes(given, row, now, problems);
        problems.throwIfAny();
        return findSource(given.getDataSourceName().strip(), row)
                .chain(() -> findDataset(given.getDatasetName().strip(), row))
                .chain(() -> findCheck(given, row))
                .replaceWith(row);
    }

    private static void checkScope(Silence given, Problems problems) {
        boolean isNarrowed = given.getCheckId() != 0
                || !(given.getDataSourceName() + given.getDatasetName() + given.getCheckName() + given.getOwner())
                        .isBlank();
        if (isNarrowed == given.getAllChecks()) {
            problems.add(
                    "all_checks",
                    Problem.Reason.INVALID,
                    "a silence is either for a source, a dataset, a check or an owner, or else for all checks");
        }
        if (given.getCheckId() == 0
                && !given.getCheckName().isBlank()
                && given.getDatasetName().isBlank()) {
            problems.add("dataset_name", Problem.Reason.REQUIRED, "is required with a check's name");
        }
    }

    private static void setTimes(Silence given, SilenceRow row, Instant now, Problems problems) {
        if (!given.hasEndTime()) {
            problems.add("end_time", Problem.Reason.REQUIRED, "is required");
            return;
        }
        row.startsAt = time(given.getStartTime(), now);
        row.endsAt = time(given.getEndTime(), now);
        if (!row.endsAt.isAfter(row.startsAt)) {
            problems.add("end_time", Problem.Reason.INVALID_DATE, "must be in the future, and after the start");
        } else if (row.endsAt.isAfter(now.plus(LONGEST))) {
            problems.add("end_time", Problem.Reason.INVALID_DATE, "may be at most 366 days ahead");
        }
    }

    /** A time in the past counts as now. Seconds are bounded first, since a timestamp can hold more than an instant. */
    private static Instant time(Timestamp given, Instant now) {
        long seconds = Math.max(
                0,
                Math.min(given.getSeconds(), now.plus(LONGEST.multipliedBy(2)).getEpochSecond()));
        return Collections.max(List.of(now, Instant.ofEpochSecond(seconds, given.getNanos())))
                .truncatedTo(ChronoUnit.MICROS);
    }

    private Uni<?> findSource(String name, SilenceRow row) {
        return name.isEmpty()
                ? Steps.done()
                : sources.require("silence.data_source_name", name).invoke(source -> row.dataSourceId = source.id);
    }

    private Uni<?> findDataset(String name, SilenceRow row) {
        return name.isEmpty()
                ? Steps.done()
                : datasets.require("silence.dataset_name", name).invoke(dataset -> place(row, dataset, "dataset_name"));
    }

    private Uni<?> findCheck(Silence given, SilenceRow row) {
        long id = given.getCheckId();
        if (id != 0) {
            row.checkId = id;
            return checks.datasetIdOf(id)
                    .map(found ->
                            found.orElseThrow(() -> Refusal.notFound("silence.check_id", "check with the id", id)))
                    .chain(datasetId -> datasetStore.findById(datasetId))
                    .invoke(dataset -> place(row, dataset, "check_id"));
        }
        String name = given.getCheckName().strip();
        return name.isEmpty()
                ? Steps.done()
                : checks.allOfDataset(requireNonNull(row.datasetId)).invoke(all -> row.checkId = named(name, all).id);
    }

    private static CheckRow named(String name, List<CheckRow> checks) {
        List<String> names = checks.stream().map(check -> check.checkName).toList();
        if (!names.contains(name)) {
            throw Refusal.of(
                    "silence.check_name",
                    Problem.Reason.NOT_FOUND,
                    "the dataset has no check " + Hints.quote(name) + Hints.didYouMean(name, names),
                    "name",
                    name);
        }
        return checks.get(names.indexOf(name));
    }

    private static void place(SilenceRow row, DatasetRow dataset, String field) {
        if ((row.dataSourceId != null && row.dataSourceId != dataset.dataSourceId)
                || (row.datasetId != null && row.datasetId != dataset.id)) {
            throw Refusal.of(
                    "silence." + field,
                    Problem.Reason.INVALID,
                    "is not in the source or dataset that the silence names");
        }
        row.dataSourceId = dataset.dataSourceId;
        row.datasetId = dataset.id;
    }
}
