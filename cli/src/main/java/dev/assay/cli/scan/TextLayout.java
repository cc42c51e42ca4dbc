package dev.assay.cli.scan;

import dev.assay.cli.records.Terminal;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/** Lays out a scan's output for a terminal. */
final class TextLayout {
    private static final int WIDEST_PADDED = 64;

    private TextLayout() {}

    /** Each control character becomes one space, so that data can neither fake a line nor drive the terminal. */
    static String oneLine(String text) {
        StringBuilder safe = new StringBuilder(text);
        for (int at = 0; at < safe.length(); at++) {
            if (Character.isISOControl(safe.charAt(at))) {
                safe.setCharAt(at, ' ');
            }
        }
        return safe.toString();
    }

    static void indented(PrintWriter out, String indent, String text) {
        text.lines().forEach(line -> out.println(indent + oneLine(line)));
    }

    /** The rows with their columns lined up. One very long cell does not widen the rest. */
    static List<String> align(List<List<String>> rows) {
        int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
        for (List<String> row : rows) {
            for (int column = 0; column < row.size(); column++) {
                int width = Terminal.width(row.get(column));
                widths[column] = width > WIDEST_PADDED ? widths[column] : Math.max(widths[column], width);
            }
        }
        List<String> lines = new ArrayList<>();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int column = 0; column < row.size(); column++) {
                String cell = row.get(column);
                line.append(oneLine(cell)).append(" ".repeat(Math.max(0, widths[column] - Terminal.width(cell)) + 2));
            }
            lines.add(line.toString().stripTrailing());
        }
        return lines;
    }

    static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
