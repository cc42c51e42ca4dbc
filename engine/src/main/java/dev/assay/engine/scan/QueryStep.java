package dev.assay.engine.scan;

import dev.assay.engine.check.Check;
import dev.assay.engine.source.SourceException;
import java.sql.ResultSetMetaData;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Runs a query that cannot share a scan. */
record QueryStep(Probe.Query query) implements Step {
    private static final long MAX_CHARACTERS = 8_000_000;
    private static final int CHARACTERS_PER_VALUE = 24;

    @Override
    public List<Probe> probes() {
        return List.of(query);
    }

    @Override
    public Explanation.Statement describe(List<Check> checks) {
        return new Explanation.Statement(query.target().name(), query.purpose(), query.table(), sql(), checks, 1);
    }

    @Override
    public void run(Answers answers, ExecutorService threads) {
        switch (query.shape()) {
            case NUMBER -> answers.put(query, sql(), number());
            case ROW_COUNT -> countRows(answers);
            case ROWS, OPTIONAL_ROWS -> answers.putGrid(query, sql(), grid());
        }
    }

    private String sql() {
        return query.shape() == Probe.Shape.ROW_COUNT
                ? "SELECT COUNT(*) FROM (\n" + query.sql() + "\n) assay_rows"
                : query.sql();
    }

    private String number() {
        Target target = query.target();
        return target.run(
                query.purpose(),
                query.table(),
                sql(),
                () -> target.session().query(sql(), row -> row.getString(1)).get(0));
    }

    private void countRows(Answers answers) {
        Target target = query.target();
        try {
            answers.put(query, sql(), number());
        } catch (SourceException e) {
            if (!e.isNarrowable() || target.dialect().limited(query.sql(), 1).isPresent()) {
                throw e;
            }
            // This engine refuses some queries as subqueries, such as one with two columns of one name.
            long count = target.run(query.purpose(), query.table(), query.sql(), () -> {
                AtomicLong rows = new AtomicLong();
                target.session().stream(query.sql(), row -> rows.incrementAndGet() > 0);
                return rows.get();
            });
            answers.put(query, query.sql(), Long.toString(count));
        }
    }

    private Answers.Grid grid() {
        List<String> columns = new ArrayList<>();
        AtomicLong size = new AtomicLong();
        List<List<@Nullable String>> rows = query.target()
                .firstRows(query.purpose(), query.table(), sql(), query.maxRows(), row -> {
                    ResultSetMetaData shape = row.getMetaData();
                    List<@Nullable String> values = new ArrayList<>();
                    for (int position = 1; position <= shape.getColumnCount(); position++) {
                        if (columns.size() < position) {
                            columns.add(shape.getColumnLabel(position));
                        }
                        String value = row.getString(position);
                        values.add(value);
                        size.addAndGet(CHARACTERS_PER_VALUE + (value == null ? 0 : value.length()));
                    }
                    if (size.get() > MAX_CHARACTERS) {
                        throw BrokenCheck.because("The query's result is larger than the limit of about 8 MB");
                    }
                    return values;
                });
        return new Answers.Grid(columns, rows);
    }
}
