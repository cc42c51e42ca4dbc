package dev.assay.cli.apply;

import dev.assay.cli.records.Terminal;
import dev.assay.v1.Change;
import dev.assay.v1.FieldDifference;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;

/** Prints what an apply did or would do: a line for each record that changes, its differences, and the totals. */
public final class ChangePrinter {
    private static final String INDENT = "    ";

    private ChangePrinter() {}

    public static void print(List<Change> changes, boolean dryRun, PrintWriter out) {
        for (Change change : changes) {
            if (change.getAction() != Change.Action.UNCHANGED) {
                out.printf(
                        "%s%s %s %s%s%n",
                        dryRun ? "would have " : "",
                        change.getAction().name().toLowerCase(Locale.ROOT),
                        change.getKind().replace('_', ' '),
                        Terminal.oneLine(change.getName()),
                        change.getFieldsCount() == 0 ? "" : " (" + String.join(", ", change.getFieldsList()) + ")");
                change.getDifferencesList().forEach(difference -> print(difference, change.getAction(), out));
            }
        }
        long unchanged = count(changes, Change.Action.UNCHANGED);
        long deleted = count(changes, Change.Action.DELETED);
        if (unchanged == changes.size()) {
            out.println("No changes: " + unchanged + " unchanged");
        } else {
            out.printf(
                    dryRun
                            ? "Dry run: %d to create, %d to update, %s%d unchanged%n"
                            : "%d created, %d updated, %s%d unchanged%n",
                    count(changes, Change.Action.CREATED),
                    count(changes, Change.Action.UPDATED),
                    deleted == 0 ? "" : deleted + (dryRun ? " to delete, " : " deleted, "),
                    unchanged);
        }
    }

    private static void print(FieldDifference difference, Change.Action action, PrintWriter out) {
        List<String> old = difference.getOldValue().lines().toList();
        List<String> now = difference.getNewValue().lines().toList();
        String field = INDENT + difference.getField() + ":";
        if (difference.getIsSecret()) {
            out.println(field + (action == Change.Action.CREATED ? " set" : " changed"));
        } else if (old.equals(now)) {
            out.println(field + " only its line ends differ");
        } else if (old.size() > 1 || now.size() > 1) {
            out.println(field);
            printLines(old, now, out);
        } else if (action == Change.Action.CREATED && old.isEmpty()) {
            out.println(field + " " + line(now));
        } else if (action == Change.Action.DELETED && now.isEmpty()) {
            out.println(field + " " + line(old));
        } else {
            out.println(field + " " + line(old) + " -> " + line(now));
        }
    }

    /** The lines that both have at their start and their end are printed once, without a sign. */
    private static void printLines(List<String> old, List<String> now, PrintWriter out) {
        int shorter = Math.min(old.size(), now.size());
        int start = 0;
        while (start < shorter && old.get(start).equals(now.get(start))) {
            start++;
        }
        int end = 0;
        while (start + end < shorter && old.get(old.size() - 1 - end).equals(now.get(now.size() - 1 - end))) {
            end++;
        }
        printSigned(' ', old.subList(0, start), out);
        printSigned('-', old.subList(start, old.size() - end), out);
        printSigned('+', now.subList(start, now.size() - end), out);
        printSigned(' ', old.subList(old.size() - end, old.size()), out);
    }

    private static void printSigned(char sign, List<String> lines, PrintWriter out) {
        lines.forEach(line -> out.println(INDENT + "  " + sign + " " + Terminal.oneLine(line)));
    }

    private static String line(List<String> value) {
        return value.isEmpty() ? "(none)" : Terminal.oneLine(value.get(0));
    }

    private static long count(List<Change> changes, Change.Action action) {
        return changes.stream().filter(change -> change.getAction() == action).count();
    }
}
