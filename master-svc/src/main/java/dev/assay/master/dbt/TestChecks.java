package dev.assay.master.dbt;

import dev.assay.master.check.Checks;
import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Refusal;
import dev.assay.metadata.check.CheckRow;
import dev.assay.v1.Check;
import dev.assay.v1.Dimension;
import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Saves the checks of dbt's tests on one dataset. What dbt knows nothing of, such as a weight, stays as people set it. */
record TestChecks(Checks.Editor editor, List<String> addedAlerts) {
    // Valid SodaCL, so that the check's other settings can be edited. Tried on a source, it is an error and never a
    // pass.
    static final String EXTERNAL = """
            # dbt runs this test. Assay loads its results, and never runs it.
            dbt_failures = 0:
              dbt_failures query: SELECT NULL
            """;

    /** {@code alertsIfNew} is the alert list that a new check starts with. */
    Uni<Checks.Saved> save(String name, String checkYml, String owner, Dimension dimension, List<String> alertsIfNew) {
        Optional<CheckRow> stored = editor.named(name);
        boolean isExternal = checkYml.strip().equals(EXTERNAL.strip());
        Check given = Check.newBuilder()
                .setCheckName(name)
                .setCheckYml(checkYml)
                .setOwner(owner.isEmpty() ? stored.map(check -> check.owner).orElse("") : owner)
                .setWeight(stored.map(check -> check.weight).orElse(0))
                .setDimension(stored.filter(check -> !check.isDimensionDerived)
                        .map(check -> check.dimension)
                        .orElse(dimension))
                .addAllAlertList(Stream.concat(
                                stored.map(check -> check.alertList).orElse(alertsIfNew).stream(), addedAlerts.stream())
                        .distinct()
                        .toList())
                .build();
        // The editor lets nobody change what an external check says.
        stored.ifPresent(check -> check.isExternal = false);
        Problems problems = new Problems();
        return editor.put(given, problems)
                .map(saved -> saved.orElseThrow(() -> Refusal.of(problems.list().stream()
                        .map(problem -> problem.toBuilder()
                                .setMessage(problem.getMessage() + " (in the check " + name + ")")
                                .build())
                        .toList())))
                .invoke(() -> editor.named(name).orElseThrow().isExternal = isExternal);
    }
}
