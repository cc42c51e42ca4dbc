package dev.assay.master.check;

import dev.assay.master.access.Caller;
import dev.assay.master.audit.AuditLog;
import dev.assay.master.rpc.Changes;
import dev.assay.master.rpc.Masks;
import dev.assay.master.rpc.Problems;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.channel.ChannelStore;
import dev.assay.metadata.check.CheckRow;
import dev.assay.metadata.check.CheckStore;
import dev.assay.metadata.database.Steps;
import dev.assay.v1.Change;
import dev.assay.v1.Check;
import dev.assay.v1.Problem;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Saves checks, in the open transaction. */
@ApplicationScoped
public class Checks {
    private static final int MAX_PER_DATASET = 5000;
    // A lease carries all of a dataset's checks in one message.
    private static final int MAX_BYTES_PER_DATASET = 3 << 20;

    private final CheckStore store;
    private final ChannelStore channels;
    private final AuditLog audit;
    private final Clock clock;

    Checks(CheckStore store, ChannelStore channels, AuditLog audit, Clock clock) {
        this.store = store;
        this.channels = channels;
        this.audit = audit;
        this.clock = clock;
    }

    /** The caller holds the dataset's lock. */
    public Uni<Editor> edit(DatasetRow dataset, Caller caller) {
        return store.allOfDataset(dataset.id)
                .chain(stored -> channels.names().map(names -> new Editor(dataset, caller, stored, names)));
    }

    /** A check that was saved, with its warnings, and what that changed. */
    public record Saved(Check check, Change change) {}

    /** One dataset's checks. On bad input each method adds to {@code problems}, saves nothing and returns nothing. */
    public final class Editor {
        private final DatasetRow dataset;
        private final Caller caller;
        private final Set<String> channelNames;
        private final Map<String, CheckRow> byName = new HashMap<>();
        private final Set<String> savedNames = new HashSet<>();
        private long bytes;

        private Editor(DatasetRow dataset, Caller caller, List<CheckRow> stored, Set<String> channelNames) {
            this.dataset = dataset;
            this.caller = caller;
            this.channelNames = channelNames;
            stored.forEach(check -> byName.put(check.checkName, check));
            bytes = stored.stream()
                    .mapToLong(check -> size(CheckMessages.settings(check)))
                    .sum();
        }

        public Optional<CheckRow> named(String name) {
            return Optional.ofNullable(byName.get(name));
        }

        Uni<Optional<Saved>> create(Check given, Problems problems) {
            return save(given, name -> Optional.empty(), problems);
        }

        Uni<Optional<Saved>> update(CheckRow stored, Check given, Problems problems) {
            return save(given, name -> Optional.of(stored), problems);
        }

        /** Updates the check of the same name, if there is one. A name that comes twice is a problem. */
        public Uni<Optional<Saved>> put(Check given, Problems problems) {
            return save(given, name -> savedNames.contains(name) ? Optional.empty() : named(name), problems);
        }

        private Uni<Optional<Saved>> save(Check given, Function<String, Optional<CheckRow>> target, Problems problems) {
            int problemsBefore = problems.count();
            CheckForm form = CheckForm.checked(given, dataset, channelNames, problems);
            caller.requireSources(form.findings().otherSourceNames());
            String name = form.settings().getCheckName();
            Optional<CheckRow> stored = target.apply(name);
            if (named(name).isPresent() && !named(name).equals(stored)) {
                problems.add(
                        "check_name",
                        Problem.Reason.ALREADY_EXISTS,
                        dataset.datasetName + " already has a check named '" + name + "'",
                        "name",
                        name);
            }
            if (stored.filter(check -> check.isExternal
                            && !check.checkYml
                                    .strip()
                                    .equals(given.getCheckYml().strip()))
                    .isPresent()) {
                problems.add(
                        "check_yml",
                        Problem.Reason.INVALID,
                        "cannot change, since dbt runs '" + name + "'. Give a check of your own another name");
            }
            long growth = size(form.settings())
                    - stored.map(check -> size(CheckMessages.settings(check))).orElse(0L);
            if ((stored.isEmpty() && byName.size() >= MAX_PER_DATASET) || bytes + growth > MAX_BYTES_PER_DATASET) {
                problems.add(
                        "check_yml",
                        Problem.Reason.TOO_MANY,
                        "a dataset has at most " + MAX_PER_DATASET + " checks, of 3 MiB together",
                        "max",
                        MAX_PER_DATASET);
            }
            if (problems.count() > problemsBefore) {
                return Uni.createFrom().item(Optional.empty());
            }
            bytes += growth;
            return write(form, stored).map(Optional::of);
        }

        private Uni<Saved> write(CheckForm form, Optional<CheckRow> stored) {
            CheckRow row = stored.orElseGet(CheckRow::new);
            List<String> changed = stored.map(
                            check -> Masks.changedFields(CheckMessages.settings(check), form.settings()))
                    .orElse(List.of());
            byName.remove(row.checkName);
            row.datasetId = dataset.id;
            form.copyTo(row);
            byName.put(row.checkName, row);
            savedNames.add(row.checkName);
            Change change = Changes.of(
                    "check", CheckMessages.fullName(dataset.datasetName, row.checkName), stored.isEmpty(), changed);
            Uni<Void> written = change.getAction() == Change.Action.UNCHANGED
                    ? Steps.done()
                    : store.save(row, caller.name(), clock.instant()).call(() -> audit.record(caller, change));
            return written.map(ignored -> new Saved(
                    CheckMessages.full(row, dataset.datasetName, null).toBuilder()
                            .addAllWarnings(form.findings().warnings())
                            .build(),
                    change));
        }
    }

    private static long size(Check settings) {
        return (long) settings.getCheckNameBytes().size()
                + settings.getCheckYmlBytes().size();
    }
}
