package dev.assay.bff.download;

import static java.util.stream.Collectors.joining;

import dev.assay.v1.Sample;
import dev.assay.v1.SampleRow;
import java.util.regex.Pattern;

/** Writes a sample as CSV that a spreadsheet shows as it is. */
final class Csv {
    // Without it, Excel reads the file in the system's code page.
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final Pattern FORMULA = Pattern.compile("[\\t\\r\\n]|[\\s\\u3000]*+[=+\\-@＝＋－＠]");
    private static final Pattern NEGATIVE_NUMBER = Pattern.compile("-\\d{1,11}(\\.\\d+)?");
    // Excel drops leading zeros, shows long numbers with an exponent, and reads a code such as 12E3 as a number.
    private static final Pattern ALTERED_NUMBER = Pattern.compile("0\\d+|\\d{12,}|\\d+[eE]\\d+");

    private Csv() {}

    static String of(Sample sample) {
        StringBuilder csv = new StringBuilder(BYTE_ORDER_MARK);
        csv.append(sample.getColumnsList().stream().map(Csv::cell).collect(joining(",", "", "\r\n")));
        for (SampleRow row : sample.getRowsList()) {
            csv.append(row.getCellsList().stream()
                    .map(cell -> cell.hasText() ? cell(cell.getText()) : "")
                    .collect(joining(",", "", "\r\n")));
        }
        return csv.toString();
    }

    static String cell(String text) {
        boolean isFormula = FORMULA.matcher(text).lookingAt()
                && !NEGATIVE_NUMBER.matcher(text).matches();
        String guard = isFormula || ALTERED_NUMBER.matcher(text).matches() ? "'" : "";
        return '"' + guard + text.replace("\"", "\"\"") + '"';
    }
}
