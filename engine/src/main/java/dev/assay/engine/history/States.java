package dev.assay.engine.history;

import dev.assay.engine.check.Threshold;
import dev.assay.engine.check.Verdict;
import dev.assay.v1.Result;

/** Writes verdicts into results. */
final class States {
    private States() {}

    static Result.State of(Verdict verdict) {
        return switch (verdict) {
            case PASS -> Result.State.PASS;
            case WARN -> Result.State.WARN;
            case FAIL -> Result.State.FAIL;
        };
    }

    static Result.Builder skipped(Result.Builder result, String reason) {
        return result.setState(Result.State.SKIPPED).setReason(reason);
    }

    static Result.Builder expected(Result.Builder result) {
        return result.setState(Result.State.PASS).setIsExpected(true).setReason("A user marked this point as expected");
    }

    static Result.Builder holiday(Result.Builder result, Past past) {
        return skipped(result, past.day(past.date()) + " is a holiday");
    }

    /** The state of something that a threshold cannot measure, such as a value that has turned NULL. */
    static Result.State worst(Threshold threshold) {
        boolean onlyWarns =
                threshold instanceof Threshold.Anomaly anomaly ? anomaly.warnOnly() : threshold.fail() == null;
        return onlyWarns ? Result.State.WARN : Result.State.FAIL;
    }
}
