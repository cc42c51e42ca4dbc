package dev.assay.master.overview;

import dev.assay.metadata.score.ScoreReader.Day;
import dev.assay.metadata.score.ScoreReader.Share;
import dev.assay.v1.Result;
import dev.assay.v1.StateCounts;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;

/**
 * A score is the weight that passes, as a percentage of the weight that was judged. A warning or an error counts
 * against it. A check that was skipped or never ran is counted apart, and with nothing judged there is no score.
 */
final class Scores {
    private static final Set<Result.State> JUDGED =
            Set.of(Result.State.PASS, Result.State.WARN, Result.State.FAIL, Result.State.ERROR);

    private Scores() {}

    static OptionalDouble of(List<? extends Share<?>> shares) {
        return percent(weight(shares, Set.of(Result.State.PASS)), weight(shares, JUDGED));
    }

    static OptionalDouble ofDays(List<Day> days) {
        return percent(
                days.stream().mapToLong(Day::passedWeight).sum(),
                days.stream().mapToLong(Day::totalWeight).sum());
    }

    static StateCounts counts(List<? extends Share<?>> shares) {
        return StateCounts.newBuilder()
                .setPass(count(shares, Result.State.PASS))
                .setWarn(count(shares, Result.State.WARN))
                .setFail(count(shares, Result.State.FAIL))
                .setError(count(shares, Result.State.ERROR))
                .setSkipped(count(shares, Result.State.SKIPPED))
                .setNotRun(count(shares, Result.State.STATE_UNSPECIFIED))
                .build();
    }

    private static OptionalDouble percent(long passed, long judged) {
        return judged > 0 ? OptionalDouble.of(100.0 * passed / judged) : OptionalDouble.empty();
    }

    private static long weight(List<? extends Share<?>> shares, Set<Result.State> states) {
        return shares.stream()
                .filter(share -> states.contains(share.state()))
                .mapToLong(Share::weight)
                .sum();
    }

    private static int count(List<? extends Share<?>> shares, Result.State state) {
        return shares.stream()
                .filter(share -> share.state() == state)
                .mapToInt(Share::checks)
                .sum();
    }
}
