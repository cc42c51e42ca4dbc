package dev.assay.engine.profile;

import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What a column's name says of its role, which the values alone cannot: 3 may be a quantity, a status or an id. */
record ColumnName(List<String> words) {
    private static final Set<String> IDENTIFIERS =
            Set.of("id", "uuid", "guid", "key", "no", "number", "sn", "sku", "code", "username", "号", "主键", "编码");
    private static final Set<String> REFERENCES = Set.of("id", "uuid", "guid", "key", "by");
    private static final Set<String> CATEGORIES =
            Set.of("status", "state", "type", "kind", "flag", "gender", "mode", "priority", "状态", "类型", "性别");
    private static final Set<String> COUNTERS = Set.of(
            "year",
            "quarter",
            "month",
            "week",
            "day",
            "date",
            "dt",
            "ds",
            "time",
            "timestamp",
            "ts",
            "at",
            "epoch",
            "seq",
            "sequence",
            "version",
            "revision",
            "offset",
            "年",
            "年份",
            "月",
            "月份",
            "日期",
            "时间");
    private static final List<String> WRITE_TIMES =
            List.of("load", "etl", "ingest", "sync", "updat", "modif", "creat", "insert", "更新", "修改", "创建");

    static ColumnName of(String name) {
        return new ColumnName(List.of(name.replaceAll("(\\p{Ll})(\\p{Lu})", "$1 $2")
                .toLowerCase(Locale.ROOT)
                .split("[\\s_.-]+")));
    }

    boolean isIdentifier() {
        return endsIn(IDENTIFIERS);
    }

    /** Such as {@code customer_id} outside {@code customers}, whose values may differ so far by chance alone. */
    boolean pointsOutside(String table) {
        return words.size() > 1
                && endsIn(REFERENCES)
                && !String.join("", of(table).words).contains(words.get(words.size() - 2));
    }

    boolean isCategory() {
        return endsIn(CATEGORIES) || (!words.isEmpty() && Set.of("is", "has").contains(words.get(0)));
    }

    /** A number that moves on with time, and so leaves any range. */
    boolean isCounter() {
        return endsIn(COUNTERS) || words.contains("cumulative") || words.contains("running");
    }

    /** Lower for a time that is likelier to move with every write. */
    int writeTimeRank() {
        for (int rank = 0; rank < WRITE_TIMES.size(); rank++) {
            String stem = WRITE_TIMES.get(rank);
            if (words.stream().anyMatch(word -> word.startsWith(stem))) {
                return rank;
            }
        }
        return WRITE_TIMES.size();
    }

    // Chinese has no spaces, so there a word's end is enough.
    private boolean endsIn(Set<String> endings) {
        String last = words.isEmpty() ? "" : words.get(words.size() - 1);
        return endings.stream()
                .anyMatch(ending ->
                        Character.isIdeographic(ending.charAt(0)) ? last.endsWith(ending) : last.equals(ending));
    }
}
