package dev.assay.engine.scan;

import dev.assay.engine.dialect.Dialect;

/**
 * The rows that a check is about. Both filters are admitted SQL, or empty.
 *
 * @param shared the dataset's filter. It goes into WHERE, and all checks under it share a scan
 * @param own the check's filter. It goes into the check's own aggregates
 */
record Rows(BoundTable table, String shared, String own) {
    Dialect dialect() {
        return table.dialect();
    }

    String filter() {
        return Sql.and(shared, own);
    }

    /** FROM and WHERE for those that also meet a condition. */
    String from(String condition) {
        return "FROM " + table.sql() + Sql.where(shared, own, condition);
    }

    Probe.Aggregate count(String condition) {
        String all = Sql.and(own, condition);
        return item(all.isEmpty() ? "COUNT(*)" : dialect().countIf(all), Probe.Merge.ADD);
    }

    Probe.Aggregate aggregate(String function, String value, String condition, Probe.Merge merge) {
        String all = Sql.and(own, condition);
        return item(all.isEmpty() ? function + "(" + value + ")" : dialect().aggregateIf(function, value, all), merge);
    }

    /** An entry of the select list that already heeds the check's own filter. */
    Probe.Aggregate item(String sql, Probe.Merge merge) {
        return new Probe.Aggregate(new Probe.Scope(table, shared), sql, merge, "", false);
    }

    Probe.Query query(String purpose, String sql) {
        return new Probe.Query(table.target(), purpose, table.table().name(), sql, Probe.Shape.NUMBER, 1);
    }

    FailingRows failing(String condition) {
        return new FailingRows.OfTable(table, from(condition));
    }
}
