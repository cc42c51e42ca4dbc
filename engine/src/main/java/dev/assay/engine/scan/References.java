package dev.assay.engine.scan;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.catalog.Column;
import dev.assay.engine.check.Assertion;
import dev.assay.engine.dialect.ColumnKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Plans reference checks. One whose other side is a unique key joins the table's fused scan. */
final class References {
    private static final String OTHER = "assay_other";

    private final Map<List<Object>, String> joinAliases = new HashMap<>();

    /** The two sides, column by column. */
    private record Link(Rows rows, List<Column> columns, BoundTable other, List<Column> otherColumns) {
        List<String> stored() {
            return columns.stream()
                    .map(column -> rows.table().sql() + "." + rows.table().sql(column))
                    .toList();
        }

        List<String> own() {
            return comparable(stored(), columns, otherColumns);
        }

        List<String> theirs() {
            List<String> values = otherColumns.stream()
                    .map(column -> OTHER + "." + other.sql(column))
                    .toList();
            return comparable(values, otherColumns, columns);
        }

        // Left to itself, MySQL takes '12abc' for 12 and 'N/A' for 0.
        private List<String> comparable(List<String> values, List<Column> side, List<Column> opposite) {
            return IntStream.range(0, values.size())
                    .mapToObj(index -> isTextAgainstNumber(side.get(index), opposite.get(index))
                            ? rows.dialect().strictNumber(values.get(index)).orElse(values.get(index))
                            : values.get(index))
                    .toList();
        }

        /** The checked side in the other's type, without which MySQL would read the other table anew for each row. */
        List<String> sought() {
            List<String> own = own();
            return IntStream.range(0, own.size())
                    .mapToObj(index -> isTextAgainstNumber(otherColumns.get(index), columns.get(index))
                                    && columns.get(index).kind() != ColumnKind.FLOAT
                            ? rows.dialect().asDecimal(own.get(index))
                            : own.get(index))
                    .toList();
        }

        String fromOther() {
            return "FROM " + other.sql() + " " + OTHER;
        }

        String anyPresent() {
            return Sql.or(stored().stream().map(value -> value + " IS NOT NULL").toList());
        }

        String equalTo(List<String> values) {
            List<String> own = own();
            return Sql.and(IntStream.range(0, own.size())
                    .mapToObj(index -> values.get(index) + " = " + own.get(index))
                    .toList());
        }

        /** The other side, under names that no filter of the checked table can confuse with its own. */
        String keyTable(String alias) {
            List<String> theirs = theirs();
            String keys = IntStream.range(0, theirs.size())
                    .mapToObj(index -> theirs.get(index) + " AS " + keys(alias).get(index))
                    .collect(joining(", "));
            return "(SELECT " + keys + " " + fromOther() + ") " + alias + " ON " + equalTo(keys(alias));
        }

        List<String> keys(String alias) {
            return IntStream.range(0, columns.size())
                    .mapToObj(index -> alias + "_" + index)
                    .toList();
        }
    }

    Measurement measure(Assertion.Reference reference, Rows rows, BoundTable other) {
        Link link = new Link(
                rows, rows.table().columns(reference.columns()), other, other.columns(reference.otherColumns()));
        if (!reference.mustExist()) {
            String pairs = "SELECT COUNT(*) FROM " + rows.table().sql() + "\nJOIN " + link.keyTable("assay_keys")
                    + Sql.where(rows.filter());
            return Measurement.of(rows.query("reference", pairs), rows.failing(exists(link)));
        }
        String orphan = rows.dialect().prefersNotIn() ? notIn(link) : Sql.and(link.anyPresent(), "NOT " + exists(link));
        return Measurement.of(countOrphans(link, orphan), rows.failing(orphan));
    }

    private Probe countOrphans(Link link, String orphan) {
        Rows rows = link.rows();
        boolean unique = link.other()
                .table()
                .isUnique(link.otherColumns().stream().map(Column::name).toList());
        if (unique && rows.dialect().prefersNotIn()) {
            return rows.count(orphan);
        }
        if (!unique || !comparesAsTheKeyDoes(link)) {
            return rows.query("reference", "SELECT COUNT(*) " + rows.from(orphan));
        }
        String alias = joinAliases.computeIfAbsent(
                List.of(link.own(), link.other(), link.theirs()), key -> "assay_keys" + joinAliases.size());
        Probe.Aggregate count =
                rows.count(Sql.and(link.anyPresent(), link.keys(alias).get(0) + " IS NULL"));
        return new Probe.Aggregate(
                count.scope(), count.sql(), count.merge(), "LEFT JOIN " + link.keyTable(alias), false);
    }

    // Under a looser comparison than the key's own, a row could match twice and be counted twice by every other check.
    private static boolean comparesAsTheKeyDoes(Link link) {
        return IntStream.range(0, link.columns().size()).allMatch(index -> {
            Column own = link.columns().get(index);
            Column theirs = link.otherColumns().get(index);
            boolean integers = own.kind() == ColumnKind.INTEGER && theirs.kind() == ColumnKind.INTEGER;
            return integers || (own.type().equals(theirs.type()) && (own.kind() != ColumnKind.TEXT || own.bytewise()));
        });
    }

    private static boolean isTextAgainstNumber(Column one, Column other) {
        return one.kind() == ColumnKind.TEXT && other.kind().isNumeric();
    }

    private static String exists(Link link) {
        return "EXISTS (SELECT 1 " + link.fromOther() + " WHERE " + link.equalTo(link.theirs()) + ")";
    }

    // NOT IN is unknown once either side has a NULL, so both are kept free of them.
    private static String notIn(Link link) {
        List<String> own = link.own();
        String absent = "%s NOT IN (SELECT %s %s WHERE %s)"
                .formatted(
                        Sql.row(link.sought()),
                        String.join(", ", link.theirs()),
                        link.fromOther(),
                        Sql.allPresent(link.theirs()));
        boolean neverNull = own.size() == 1 && own.equals(link.stored());
        return Sql.and(link.anyPresent(), neverNull ? absent : Sql.or(List.of(Sql.not(Sql.allPresent(own)), absent)));
    }
}
