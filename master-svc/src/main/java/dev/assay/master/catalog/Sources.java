package dev.assay.master.catalog;

import dev.assay.master.access.Caller;
import dev.assay.master.audit.AuditLog;
import dev.assay.master.rpc.Changes;
import dev.assay.master.rpc.Masks;
import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Refusal;
import dev.assay.master.run.RunQueue;
import dev.assay.master.schedule.ScanScheduler;
import dev.assay.metadata.catalog.DataSourceRow;
import dev.assay.metadata.catalog.DataSourceStore;
import dev.assay.metadata.catalog.DatasetStore;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.queue.JobQueue;
import dev.assay.metadata.secret.Secrets;
import dev.assay.metadata.secret.WrongKeyException;
import dev.assay.v1.Change;
import dev.assay.v1.DataSource;
import dev.assay.v1.Problem;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds and saves sources, in the open transaction. */
@ApplicationScoped
public class Sources {
    public static final String SWITCHED_OFF = "the data source was switched off";

    // A change to any other field can change what a scan finds.
    private static final Set<String> NO_NEW_SCAN =
            Set.of("name", "max_concurrency", "query_timeout", "schedule_interval", "collect_samples");

    private final DataSourceStore sources;
    private final DatasetStore datasets;
    private final RunQueue runs;
    private final JobQueue jobs;
    private final Secrets secrets;
    private final AuditLog audit;
    private final Clock clock;

    Sources(
            DataSourceStore sources,
            DatasetStore datasets,
            RunQueue runs,
            JobQueue jobs,
            Secrets secrets,
            AuditLog audit,
            Clock clock) {
        this.sources = sources;
        this.datasets = datasets;
        this.runs = runs;
        this.jobs = jobs;
        this.secrets = secrets;
        this.audit = audit;
        this.clock = clock;
    }

    public static DataSourceRow requireActive(DataSourceRow source, String field) {
        if (!source.isActive) {
            throw Refusal.of(
                    field,
                    Problem.Reason.SOURCE_INACTIVE,
                    "the data source " + source.name + " is switched off",
                    "name",
                    source.name);
        }
        return source;
    }

    public Uni<DataSourceRow> require(String field, String name) {
        return sources.byName(name).map(found -> found.orElseThrow(() -> Refusal.notFound(field, "data source", name)));
    }

    public Uni<DataSourceRow> lock(String field, String name) {
        return sources.lockByName(name)
                .map(found -> found.orElseThrow(() -> Refusal.notFound(field, "data source", name)));
    }

    /** What {@code stored}, or a new source, would become. Look at {@code problems} before using it. */
    public Draft draft(DataSource given, Optional<DataSourceRow> stored, Problems problems) {
        DataSource settings = SourceForm.checked(given, problems);
        if (stored.isEmpty()) {
            return new Draft(
                    settings.toBuilder().setPassword(settings.getPassword()).build(), stored, List.of());
        }
        DataSource before = SourceMessages.settings(stored.get());
        Optional<String> storedPassword = storedPassword(stored.get(), settings.hasPassword());
        if (!settings.hasPassword()) {
            if (SourceForm.movesPassword(before, settings)
                    && !storedPassword.orElseThrow().isEmpty()) {
                problems.add(
                        "password",
                        Problem.Reason.PASSWORD_NEEDED,
                        "must be given again when the engine, host, port or user changes, or tls is weakened");
            }
            settings = settings.toBuilder()
                    .setPassword(storedPassword.orElseThrow())
                    .build();
        }
        List<String> changed = new ArrayList<>(
                Masks.changedFields(before, settings.toBuilder().clearPassword().build()));
        if (!storedPassword.equals(Optional.of(settings.getPassword()))) {
            changed.add("password");
        }
        return new Draft(settings, stored, List.copyOf(changed));
    }

    public Uni<DataSourceRow> save(Draft draft, Caller caller) {
        if (draft.change().getAction() == Change.Action.UNCHANGED) {
            return Uni.createFrom().item(draft.stored().orElseThrow());
        }
        Instant now = clock.instant();
        DataSourceRow row = draft.stored().orElseGet(DataSourceRow::new);
        SourceMessages.copy(draft.settings(), row);
        row.sealedPassword = secrets.seal(draft.settings().getPassword());
        row.createdAt = draft.stored().isEmpty() ? now : row.createdAt;
        row.updatedAt = now;
        row.revision++;
        if (draft.needsScan()) {
            row.nextScanAt = now;
        } else if (!row.isActive || draft.changedFields().contains("schedule_interval")) {
            ScanScheduler.planNextScan(row, now);
        }
        return sources.save(row)
                .call(() ->
                        draft.changedFields().contains("name") ? datasets.renameSource(row.id, row.name) : Steps.done())
                .call(() -> row.isActive ? Steps.done() : runs.cancelAllOfSource(row.id, SWITCHED_OFF))
                // A scan under way has the old settings, and would stand in for the one that is now due.
                .call(() -> draft.needsScan() ? jobs.removeScan(row.id) : Steps.done())
                .call(() -> audit.record(caller, draft.change()))
                .replaceWith(row);
    }

    // Giving the password again is the way out when the key that sealed it is lost.
    private Optional<String> storedPassword(DataSourceRow source, boolean isReplaced) {
        try {
            return Optional.of(secrets.open(source.sealedPassword));
        } catch (WrongKeyException e) {
            if (isReplaced) {
                return Optional.empty();
            }
            throw Refusal.of("password", Problem.Reason.PASSWORD_NEEDED, e.getMessage() + ". Give the password again");
        }
    }

    /** Checked settings, with the password, that are not saved yet. */
    public record Draft(DataSource settings, Optional<DataSourceRow> stored, List<String> changedFields) {
        public Change change() {
            return Changes.of("data_source", settings.getName(), stored.isEmpty(), changedFields);
        }

        public boolean needsScan() {
            return settings.getIsActive() && (stored.isEmpty() || !NO_NEW_SCAN.containsAll(changedFields));
        }

        @Override
        public String toString() {
            return "a draft of " + settings.getName();
        }
    }
}
