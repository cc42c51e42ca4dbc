package dev.assay.engine.check;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks for every table and view that matches an included pattern and no excluded one. {@link Suite#expand} binds them
 * to a table.
 *
 * @param variable stands for the table in names and SQL, as in <code>${T}</code>
 */
public record ForEach(
        String variable,
        List<TablePattern> include,
        List<TablePattern> exclude,
        List<Check> checks,
        Location location) {
    /** An SQL LIKE pattern for names of tables, in the data source {@code source} (itself a pattern) or in any. */
    public record TablePattern(@Nullable String source, String table) {
        public boolean matches(String sourceName, String tableName) {
            return (source == null || like(source, sourceName)) && like(table, tableName);
        }

        // Backs up only to the last wildcard, so no pattern takes more than quadratic time.
        private static boolean like(String pattern, String name) {
            int at = 0;
            int position = 0;
            int wildcard = -1;
            int resume = 0;
            while (position < name.length()) {
                char next = at < pattern.length() ? pattern.charAt(at) : '\0';
                if (next == '%' || next == '*') {
                    wildcard = at++;
                    resume = position;
                } else if (next == '_' || name.regionMatches(true, position, pattern, at, 1)) {
                    at++;
                    position++;
                } else if (wildcard >= 0) {
                    at = wildcard + 1;
                    position = ++resume;
                } else {
                    return false;
                }
            }
            return pattern.substring(at).chars().allMatch(rest -> rest == '%' || rest == '*');
        }
    }

    public ForEach {
        include = List.copyOf(include);
        exclude = List.copyOf(exclude);
        checks = List.copyOf(checks);
    }

    /** Whether the checks apply to this table. Letter case does not count. */
    public boolean matches(String source, String table) {
        return include.stream().anyMatch(pattern -> pattern.matches(source, table))
                && exclude.stream().noneMatch(pattern -> pattern.matches(source, table));
    }
}
