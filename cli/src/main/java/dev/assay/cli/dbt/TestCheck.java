package dev.assay.cli.dbt;

import static dev.assay.cli.dbt.Unconvertible.requireRendered;
import static java.util.stream.Collectors.joining;

import dev.assay.v1.Column;
import dev.assay.v1.Dimension;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Writes the check for one of dbt's four built-in tests. It uses Assay's own metric, which shares the table's scan, only
 * where that counts exactly what dbt counts. Otherwise it writes a query.
 */
final class TestCheck {
    /** The built-in tests. */
    static final Map<String, Dimension> DIMENSIONS = Map.of(
            "not_null", Dimension.COMPLETENESS,
            "unique", Dimension.CONSISTENCY,
            "accepted_values", Dimension.ACCURACY,
            "relationships", Dimension.CONSISTENCY);

    private final DataTest test;
    private final Table table;
    private final String value;
    private final Optional<Column> column;
    private final String where;
    private final Zones zones;
    private final boolean countsRows;

    TestCheck(DataTest test, Table table) {
        this.test = test;
        this.table = table;
        this.value = required("column_name");
        this.column = table.column(value);
        this.where = requireRendered("where", test.settings().where());
        this.zones = Zones.of(test.settings());
        this.countsRows = test.settings().failCalc().replace(" ", "").equalsIgnoreCase("count(*)");
    }

    String notNull() {
        return hasMetric()
                ? metric("missing_count")
                : query("SELECT * FROM " + rows() + "\nWHERE " + value + " IS NULL");
    }

    /** Both count the values that repeat, and neither counts NULL. */
    String unique() {
        return hasMetric()
                ? metric("duplicate_count")
                : query(valueCounts("unique_field") + "\nWHERE " + value + " IS NOT NULL\nGROUP BY " + value
                        + " HAVING COUNT(*) > 1");
    }

    /** Always a query: dbt counts distinct values where {@code invalid_count} counts rows, and its values are SQL. */
    String acceptedValues() {
        Json values = test.argument("values");
        requireRendered("values", values.text());
        if (values.items().isEmpty()) {
            throw new Unconvertible("the manifest gives it no values");
        }
        return query("SELECT * FROM (" + valueCounts("value_field") + " GROUP BY " + value + ") all_values\nWHERE "
                + alias("value_field") + " NOT IN ("
                + values.items().stream().map(this::literal).collect(joining(", ")) + ")");
    }

    /** {@code where} narrows the child alone. {@code parent} is empty if the test names a table in plain SQL. */
    String relationships(Optional<Table> parent) {
        String field = required("field");
        Optional<Column> key = parent.flatMap(other -> other.column(field));
        // Assay compares a text with a number more strictly than MySQL, and so than dbt.
        if (hasMetric()
                && key.isPresent()
                && key.get().getKind() == column.orElseThrow().getKind()) {
            CheckText check = new CheckText(
                            table,
                            "values in (" + name() + ") must exist in "
                                    + parent.orElseThrow().sodaCl() + " ("
                                    + Table.sodaCl(key.get().getName()) + ")")
                    .withFilter(where);
            return (zones.isUsual() ? check : zones.addTo(check)).write();
        }
        String own = alias("from_field");
        return query("SELECT child." + own + "\nFROM (SELECT " + selected("from_field") + " FROM " + rows() + " WHERE "
                + value + " IS NOT NULL) child\nLEFT JOIN (SELECT " + field + " AS to_field FROM "
                + parent.map(Table::sql).orElseGet(() -> required("to")) + ") parent ON child." + own
                + " = parent.to_field\nWHERE parent.to_field IS NULL");
    }

    // On a partitioned dataset a metric sees one partition, and dbt sees the table.
    private boolean hasMetric() {
        return column.filter(found -> found.getKind() != Column.Kind.OTHER).isPresent()
                && countsRows
                && test.settings().limit().isEmpty()
                && !table.dataset().hasPartitioning();
    }

    private String metric(String metric) {
        String line = metric + "(" + name() + ")";
        return (zones.isUsual() ? new CheckText(table, line + " = 0") : zones.addTo(new CheckText(table, line)))
                .withFilter(where)
                .write();
    }

    private String query(String failures) {
        String limit = requireRendered("limit", test.settings().limit());
        String limited = failures + (limit.isEmpty() ? "" : "\nLIMIT " + limit);
        if (!countsRows) {
            String calculation = requireRendered("fail_calc", test.settings().failCalc());
            return zones.addTo(new CheckText(table, "failures")
                            .withQuery(
                                    "failures query", "SELECT " + calculation + " FROM (\n" + limited + "\n) failing"))
                    .write();
        }
        CheckText check = new CheckText(table, "failed rows").withQuery("fail query", limited);
        // Samples are masked by their columns' names, which an expression would get round.
        check.with("collect failed rows", column.isPresent() ? "" : "false");
        return (zones.isUsual() ? check : zones.addTo(check)).write();
    }

    private String rows() {
        return where.isEmpty() ? table.sql() : "(SELECT * FROM " + table.sql() + " WHERE " + where + ") dbt_subquery";
    }

    private String valueCounts(String dbtAlias) {
        return "SELECT " + selected(dbtAlias) + ", COUNT(*) AS n_records FROM " + rows();
    }

    private String selected(String dbtAlias) {
        return alias(dbtAlias).equals(value) ? value : value + " AS " + dbtAlias;
    }

    /** A column keeps its name, so that its mask holds in samples. A {@code fail_calc} knows it by dbt's. */
    private String alias(String dbtAlias) {
        return countsRows && column.isPresent() && !name().equalsIgnoreCase("n_records") ? value : dbtAlias;
    }

    private String name() {
        return Table.sodaCl(column.orElseThrow().getName());
    }

    /** As Jinja prints it. dbt escapes nothing, so a project writes a quote twice. */
    private String literal(Json item) {
        String text = item.text();
        if (item.value() == null) {
            text = "None";
        } else if (item.value() instanceof Boolean flag) {
            text = flag ? "True" : "False";
        } else if (item.value() instanceof List || item.value() instanceof Map) {
            throw new Unconvertible("one of its values is a list or a map");
        }
        requireRendered("values", text);
        Json quote = test.argument("quote");
        requireRendered("quote", quote.text());
        if (quote.isFalse() || quote.equals(new Json(new Json.Numeral("0")))) {
            return text;
        }
        String unescaped = table.isLikeMySql() ? text.replaceAll("(?s)\\\\.", "") : text;
        if (unescaped.replace("''", "").contains("'")) {
            throw new Unconvertible("the quote in the value " + text + " breaks dbt's own SQL. Write it twice");
        }
        return "'" + text + "'";
    }

    private String required(String argument) {
        String sql = requireRendered(argument, test.argument(argument).text().strip());
        if (sql.isEmpty()) {
            throw new Unconvertible("the manifest gives it no " + argument);
        }
        return sql;
    }
}
