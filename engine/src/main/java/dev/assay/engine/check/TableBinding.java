package dev.assay.engine.check;

/** Puts a check of a {@code for each} section on one table, and fills that table's name into its name and SQL. */
record TableBinding(String variable, String table) implements Assertion.Visitor<Assertion> {
    Check bind(Check check) {
        Check.Labels labels = check.labels();
        String name = labels.name();
        String filter = check.filter();
        Sampling sampling = check.sampling();
        String sampleQuery = sampling.query();
        return new Check(
                Dataset.of(TableName.of(Identifier.exact(table))),
                check.assertion().accept(this),
                filter == null ? null : fill(filter),
                new Sampling(sampling.limit(), sampling.columns(), sampleQuery == null ? null : fill(sampleQuery)),
                new Check.Labels(name == null ? null : fill(name), labels.identity(), labels.attributes()),
                check.origin());
    }

    private String fill(String text) {
        return text.replace("${" + variable + "}", table);
    }

    private Metric fill(Metric metric) {
        if (metric instanceof Metric.Query query) {
            return new Metric.Query(query.name(), fill(query.sql()));
        }
        if (metric instanceof Metric.Expression expression) {
            return new Metric.Expression(expression.name(), fill(expression.sql()));
        }
        return metric;
    }

    @Override
    public Assertion measure(Assertion.Measure measure) {
        return new Assertion.Measure(fill(measure.metric()), measure.threshold());
    }

    @Override
    public Assertion freshness(Assertion.Freshness freshness) {
        return freshness;
    }

    @Override
    public Assertion reference(Assertion.Reference reference) {
        return new Assertion.Reference(
                reference.columns(),
                reference.mustExist(),
                fill(reference.otherTable()),
                reference.otherColumns(),
                reference.threshold());
    }

    @Override
    public Assertion comparison(Assertion.Comparison comparison) {
        Dataset other =
                new Dataset(fill(comparison.other().table()), comparison.other().filter());
        return new Assertion.Comparison(
                fill(comparison.metric()),
                fill(comparison.otherMetric()),
                other,
                comparison.otherSource(),
                comparison.tolerance());
    }

    private TableName fill(TableName name) {
        return new TableName(
                name.qualifiers(),
                new Identifier(fill(name.table().name()), name.table().quote()));
    }

    @Override
    public Assertion schema(Assertion.Schema schema) {
        return schema;
    }

    @Override
    public Assertion failedRows(Assertion.FailedRows failedRows) {
        return new Assertion.FailedRows(fill(failedRows.condition()), failedRows.threshold());
    }

    @Override
    public Assertion failedRowsQuery(Assertion.FailedRowsQuery failedRows) {
        return new Assertion.FailedRowsQuery(fill(failedRows.query()), failedRows.threshold());
    }

    @Override
    public Assertion groupBy(Assertion.GroupBy groupBy) {
        return new Assertion.GroupBy(fill(groupBy.query()), groupBy.fields(), groupBy.groupLimit(), groupBy.checks());
    }

    @Override
    public Assertion groupEvolution(Assertion.GroupEvolution evolution) {
        return new Assertion.GroupEvolution(fill(evolution.query()), evolution.warn(), evolution.fail());
    }

    @Override
    public Assertion funnel(Assertion.Funnel funnel) {
        return new Assertion.Funnel(funnel.stages().stream()
                .map(stage -> new Assertion.Funnel.Stage(
                        stage.name(), fill(stage.condition()), stage.threshold(), stage.percent()))
                .toList());
    }
}
