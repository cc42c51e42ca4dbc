package dev.assay.image;

import com.oracle.svm.core.annotate.Substitute;
import com.oracle.svm.core.annotate.TargetClass;
import dev.assay.cli.CommandFailure;

/** Cuts the one command that starts a JVM and needs libraries of its own. */
@TargetClass(className = "dev.assay.cli.bench.DispatchBenchCommand")
@SuppressWarnings("DoNotCallSuggester") // picocli calls it, not our code.
final class NoDispatchBenchmark {
    @Substitute
    public Integer call() {
        throw new CommandFailure("bench dispatch is not in the native command. Run it with bin/assay in a checkout");
    }
}
