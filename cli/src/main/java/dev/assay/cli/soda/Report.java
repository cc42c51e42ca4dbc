package dev.assay.cli.soda;

import dev.assay.cli.imports.NotConverted;
import dev.assay.engine.check.Location;
import dev.assay.engine.yaml.Problem;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What an import has to say besides its changes. A file that serves several sources is reported once. */
final class Report {
    private final Set<Problem> leftOut = new LinkedHashSet<>();
    private final Set<String> warnings = new LinkedHashSet<>();

    void leaveOut(Problem problem) {
        leftOut.add(problem);
    }

    void leaveOut(Location place, String reason) {
        leaveOut(new Problem(place, reason));
    }

    void warn(String warning) {
        warnings.add(warning);
    }

    /** By file and line. */
    List<NotConverted> notConverted() {
        return leftOut.stream()
                .sorted(Comparator.comparing(
                                (Problem problem) -> problem.location().file())
                        .thenComparingInt(problem -> problem.location().line()))
                .map(problem -> new NotConverted(problem.location().toString(), problem.message()))
                .toList();
    }

    List<String> warnings() {
        return List.copyOf(warnings);
    }
}
