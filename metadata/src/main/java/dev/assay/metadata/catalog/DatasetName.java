package dev.assay.metadata.catalog;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code source.db.table}. A part is double-quoted where it could not be read back otherwise. */
public record DatasetName(String source, String db, String table) {
    private static final String PART = "(\"(?:[^\"]|\"\")++\"|[^.]++)";
    private static final Pattern FORM = Pattern.compile(PART + "\\." + PART + "\\." + PART);

    /** Reads a name. Quotes that are not needed are allowed. */
    public static Optional<DatasetName> parse(String text) {
        Matcher form = FORM.matcher(text);
        return form.matches()
                ? Optional.of(new DatasetName(unquote(form.group(1)), unquote(form.group(2)), unquote(form.group(3))))
                : Optional.empty();
    }

    public static DatasetName of(DatasetRow dataset) {
        return new DatasetName(
                dataset.datasetName.substring(0, dataset.datasetName.indexOf('.')), dataset.dbName, dataset.tableName);
    }

    @Override
    public String toString() {
        return source + "." + quote(db) + "." + quote(table);
    }

    // The unique key ignores trailing blanks, so they need quotes as well.
    private static String quote(String part) {
        return part.contains(".") || part.startsWith("\"") || part.endsWith(" ")
                ? "\"" + part.replace("\"", "\"\"") + "\""
                : part;
    }

    private static String unquote(String part) {
        return part.length() > 2 && part.startsWith("\"") && part.endsWith("\"")
                ? part.substring(1, part.length() - 1).replace("\"\"", "\"")
                : part;
    }
}
