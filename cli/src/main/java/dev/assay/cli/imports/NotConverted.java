package dev.assay.cli.imports;

import dev.assay.cli.records.Terminal;
import java.io.PrintWriter;
import java.util.List;

/**
 * Something that an import left out.
 *
 * @param what its name or its place in the other tool's files
 */
public record NotConverted(String what, String reason) {
    /** Prints a heading and a line for each, or nothing if there is none. */
    public static void print(List<NotConverted> all, PrintWriter out) {
        if (!all.isEmpty()) {
            out.println("Not converted: " + all.size());
            all.forEach(one -> out.println("  " + Terminal.oneLine(one.what() + ": " + one.reason())));
        }
    }
}
