package dev.assay.master.rpc;

import dev.assay.v1.Problem;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;

/** Collects what is wrong with a request, so that one reply can name it all. */
public final class Problems {
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_-]*");
    private static final int MAX_NAME_LENGTH = 64;

    private final List<Problem> found;
    private final String prefix;

    public Problems() {
        this(new ArrayList<>(), "");
    }

    private Problems(List<Problem> found, String prefix) {
        this.found = found;
        this.prefix = prefix;
    }

    /** {@code arguments} are keys and values in turn. */
    public static Problem problem(String field, Problem.Reason reason, String message, Object... arguments) {
        Problem.Builder problem =
                Problem.newBuilder().setField(field).setReason(reason).setMessage(message);
        for (int index = 0; index < arguments.length; index += 2) {
            problem.putArguments(arguments[index].toString(), arguments[index + 1].toString());
        }
        return problem.build();
    }

    /** The same collection, seen from a field of the request: what is added there has its path. */
    public Problems at(String field) {
        return new Problems(found, path(field));
    }

    public String path(String field) {
        return prefix.isEmpty() || field.isEmpty() ? prefix + field : prefix + "." + field;
    }

    public void add(String field, Problem.Reason reason, String message, Object... arguments) {
        add(problem(field, reason, message, arguments));
    }

    public void add(Problem problem) {
        found.add(problem.toBuilder().setField(path(problem.getField())).build());
    }

    public boolean required(String field, String value, int maxLength) {
        if (value.isBlank()) {
            add(field, Problem.Reason.REQUIRED, "is required");
            return false;
        }
        return maxLength(field, value, maxLength);
    }

    public boolean maxLength(String field, String value, int max) {
        boolean fits = value.codePointCount(0, value.length()) <= max;
        if (!fits) {
            add(field, Problem.Reason.TOO_LONG, "is longer than " + max + " characters", "max", max);
        }
        return fits;
    }

    public boolean maxCount(String field, Collection<?> values, int max) {
        if (values.size() > max) {
            add(field, Problem.Reason.TOO_MANY, "has " + values.size() + " entries; the limit is " + max, "max", max);
        }
        return values.size() <= max;
    }

    public void range(String field, long value, long min, long max) {
        if (value < min || value > max) {
            add(
                    field,
                    Problem.Reason.OUT_OF_RANGE,
                    "must be from " + min + " to " + max + ", not " + value,
                    "min",
                    min,
                    "max",
                    max);
        }
    }

    /** The name of a source or a channel, which must be safe in a dataset's name and in an {@code alert_list}. */
    public void name(String field, String value) {
        if (required(field, value, MAX_NAME_LENGTH) && !NAME.matcher(value).matches()) {
            add(field, Problem.Reason.INVALID_NAME, "may hold only letters, digits, _ and -");
        }
    }

    public int count() {
        return found.size();
    }

    public List<Problem> list() {
        return List.copyOf(found);
    }

    public void throwIfAny() {
        if (!found.isEmpty()) {
            throw Refusal.of(found);
        }
    }
}
