package dev.assay.cli.backtest;

import dev.assay.engine.check.Location;
import dev.assay.engine.yaml.InvalidInput;
import dev.assay.engine.yaml.TextDecoder;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a series as spreadsheets, databases and people save it. */
final class SeriesFile {
    static final int MAX_ROWS = 500_000;

    private static final int MAX_BYTES = 32 * 1024 * 1024;
    private static final int MAX_LINE = 10_000;
    private static final Set<String> TIME_NAMES = Set.of("timestamp", "time", "date", "datetime", "ds", "时间", "日期");
    private static final Set<String> VALUE_NAMES = Set.of("value", "y", "值", "数值");

    private final String file;
    private final List<Cell> times = new ArrayList<>();
    private final List<Cell> values = new ArrayList<>();
    private List<Cell> header = List.of();
    private int line;
    private char separator;
    private int width;
    private int timeColumn;
    private int valueColumn = 1;

    private SeriesFile(String file) {
        this.file = file;
    }

    /**
     * The rows in the file's order.
     *
     * @param zone what times are read in and converted to; with none, they stay as written
     * @throws InvalidInput for the first mistake
     */
    static List<Sample> read(Path path, @Nullable ZoneId zone) {
        SeriesFile series = new SeriesFile(path.toString());
        TextDecoder.read(path, MAX_BYTES).lines().forEach(series::add);
        if (series.times.isEmpty()) {
            throw new InvalidInput(
                    new Location(path.toString(), 1, 1),
                    "The file has no rows. Each is a time and a value, such as 2026-03-01,1200");
        }
        TimeColumn times = new TimeColumn(series.times, zone);
        ValueColumn values = new ValueColumn(series.values, series.separator);
        return IntStream.range(0, series.times.size())
                .mapToObj(row -> new Sample(times.read(series.times.get(row)), values.read(series.values.get(row))))
                .toList();
    }

    private void add(String text) {
        line++;
        if (text.length() > MAX_LINE) {
            throw refusal("The line is longer than the limit of " + MAX_LINE + " characters");
        }
        if (text.isBlank() || text.startsWith("#") || text.regionMatches(true, 0, "sep=", 0, 4)) {
            return;
        }
        if (times.isEmpty()) {
            separator = separatorOf(text);
        }
        List<Cell> cells = split(text);
        int filled = cells.size();
        while (filled > 0 && cells.get(filled - 1).text().isEmpty()) {
            filled--;
        }
        if (filled == 0) {
            return;
        }
        // A title, or a header, which files that were joined have more than once.
        boolean isText = cells.stream().allMatch(cell -> cell.text().isEmpty() || !startsWithDigit(cell));
        if (times.isEmpty() && isText) {
            header = filled > 1 ? cells.subList(0, filled) : header;
            return;
        }
        if (isText && names(cells, TIME_NAMES) >= 0) {
            return;
        }
        if (times.isEmpty()) {
            findColumns(header.isEmpty() ? cells.subList(0, Math.min(cells.size(), Math.max(2, filled))) : header);
        }
        addRow(cells, filled);
    }

    private void addRow(List<Cell> cells, int filled) {
        if (filled > width || cells.size() <= Math.max(timeColumn, valueColumn)) {
            throw refusal("Expected " + width + " fields but found " + filled
                    + (filled > width ? ". A number that holds the separator needs quotes" : ""));
        }
        if (times.size() == MAX_ROWS) {
            throw refusal("The file has more than the limit of " + MAX_ROWS + " rows");
        }
        times.add(cells.get(timeColumn));
        values.add(cells.get(valueColumn));
    }

    private void findColumns(List<Cell> first) {
        width = first.size();
        int time = names(first, TIME_NAMES);
        int value = names(first, VALUE_NAMES);
        if (first.size() < 2) {
            throw refusal("Expected two columns, timestamp and value, separated by a comma, a semicolon or a tab");
        }
        if (time >= 0 && value >= 0) {
            timeColumn = time;
            valueColumn = value;
        } else if (width > 2) {
            throw refusal("The file has " + width + " columns, so a header must name timestamp and value among them");
        } else if (time == 1 || value == 0) {
            timeColumn = 1;
            valueColumn = 0;
        }
    }

    private List<Cell> split(String text) {
        List<Cell> cells = new ArrayList<>();
        StringBuilder cell = new StringBuilder();
        boolean quoted = false;
        int start = 0;
        for (int index = 0; index <= text.length(); index++) {
            char next = index == text.length() ? separator : text.charAt(index);
            if (next == '"') {
                quoted = !quoted;
            } else if (next == separator && !quoted) {
                cells.add(new Cell(cell.toString().strip(), file, line, start + 1));
                cell.setLength(0);
                start = index + 1;
            } else {
                cell.append(Character.isSpaceChar(next) ? ' ' : next);
            }
        }
        if (quoted) {
            throw refusal("A quote is not closed on this line");
        }
        return cells;
    }

    private static char separatorOf(String firstLine) {
        return (char) "\t;，|"
                .chars()
                .filter(candidate -> firstLine.strip().indexOf(candidate) >= 0)
                .findFirst()
                .orElse(',');
    }

    private static int names(List<Cell> cells, Set<String> names) {
        return IntStream.range(0, cells.size())
                .filter(index -> names.contains(cells.get(index).text().toLowerCase(Locale.ROOT)))
                .findFirst()
                .orElse(-1);
    }

    private static boolean startsWithDigit(Cell cell) {
        return Character.isDigit(cell.text().charAt(0));
    }

    private InvalidInput refusal(String message) {
        return new InvalidInput(new Location(file, line, 1), message);
    }
}
