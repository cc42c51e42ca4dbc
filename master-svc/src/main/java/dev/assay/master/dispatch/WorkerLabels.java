package dev.assay.master.dispatch;

import dev.assay.master.rpc.Problems;
import dev.assay.v1.Job;
import dev.assay.v1.Problem;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The labels that a worker has, and that a source asks for. Letter case and order mean nothing. */
public final class WorkerLabels {
    private static final int MAX_LABELS = 16;
    private static final Pattern LABEL = Pattern.compile("[\\p{L}\\p{N}._=/:-]{1,63}");

    private WorkerLabels() {}

    /** In lower case and in order, each once. */
    public static List<String> checked(String field, List<String> given, Problems problems) {
        if (!problems.maxCount(field, given, MAX_LABELS)) {
            return List.of();
        }
        List<String> labels = given.stream()
                .map(label -> label.strip().toLowerCase(Locale.ROOT))
                .toList();
        for (int index = 0; index < labels.size(); index++) {
            if (!LABEL.matcher(labels.get(index)).matches()) {
                problems.add(
                        field + "[" + index + "]",
                        Problem.Reason.INVALID,
                        "must be 1 to 63 letters, digits and . _ - = / :");
            }
        }
        return labels.stream().distinct().sorted().toList();
    }

    /** A job carries the password of each source that it reads, so its worker needs the labels of all. */
    static Set<String> neededFor(Job job) {
        Set<String> labels = new TreeSet<>(job.getDataSource().getWorkerLabelsList());
        job.getOtherDataSourcesList().forEach(other -> labels.addAll(other.getWorkerLabelsList()));
        return labels;
    }
}
