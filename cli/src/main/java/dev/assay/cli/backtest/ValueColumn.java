package dev.assay.cli.backtest;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads a file's values. Whether the comma in 1,234 is a decimal one shows only in the column as a whole. */
final class ValueColumn {
    private static final Set<String> GAPS = Set.of("", "nan", "null", "none", "na", "n/a", "#n/a", "-", "\\n");
    private static final Pattern WITH_POINT = number(",", "\\.");
    private static final Pattern WITH_COMMA = number("\\.", ",");

    private final boolean hasDecimalComma;

    ValueColumn(List<Cell> cells, char separator) {
        // The first value that reads only one way decides. Without one, semicolons go with decimal commas.
        hasDecimalComma = cells.stream()
                .map(ValueColumn::plain)
                .filter(text -> WITH_POINT.matcher(text).matches()
                        != WITH_COMMA.matcher(text).matches())
                .findFirst()
                .map(text -> WITH_COMMA.matcher(text).matches())
                .orElseGet(() -> separator == ';'
                        && cells.stream().anyMatch(cell -> cell.text().contains(",")));
    }

    /** NaN for a gap. */
    double read(Cell cell) {
        String text = plain(cell);
        if (GAPS.contains(text)) {
            return Double.NaN;
        }
        if (!(hasDecimalComma ? WITH_COMMA : WITH_POINT).matcher(text).matches()) {
            throw cell.refusal(
                    (hasDecimalComma ? WITH_POINT : WITH_COMMA).matcher(text).matches()
                            ? "does not have the decimal mark of the values before it"
                            : "is not a number. Leave the value empty for a gap");
        }
        String digits = text.replace(hasDecimalComma ? "." : ",", "").replace(" ", "");
        double value = Double.parseDouble(digits.replace(',', '.'));
        if (Math.abs(value) > 1e100) {
            throw cell.refusal("is beyond the limit of 1e100");
        }
        return value;
    }

    private static String plain(Cell cell) {
        return Normalizer.normalize(cell.text(), Normalizer.Form.NFKC)
                .replace('−', '-')
                .toLowerCase(Locale.ROOT);
    }

    private static Pattern number(String thousands, String decimal) {
        return Pattern.compile("[-+]?(?=" + decimal + "?\\d)(?:[1-9]\\d{0,2}(?:[ " + thousands
                + "]\\d{3}){1,40}|\\d*+)(?:" + decimal + "\\d*+)?(?:e[-+]?\\d{1,4})?");
    }
}
