package dev.assay.engine.sodacl;

import dev.assay.engine.anomaly.Direction;
import dev.assay.engine.check.Assertion;
import dev.assay.engine.check.Baseline;
import dev.assay.engine.check.Check;
import dev.assay.engine.check.Condition;
import dev.assay.engine.check.Dataset;
import dev.assay.engine.check.Difference;
import dev.assay.engine.check.Format;
import dev.assay.engine.check.GroupRules;
import dev.assay.engine.check.Identifier;
import dev.assay.engine.check.Literal;
import dev.assay.engine.check.Metric;
import dev.assay.engine.check.Sampling;
import dev.assay.engine.check.SchemaRules;
import dev.assay.engine.check.TableName;
import dev.assay.engine.check.Threshold;
import dev.assay.engine.check.Tolerance;
import dev.assay.engine.check.ValueMatch;
import dev.assay.engine.check.ValueRules;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes checks of every kind, with names and text that are hard on YAML and on SodaCL's own syntax. */
public final class RandomChecks {
    private static final List<String> PIECES = List.of(
            "a",
            "id",
            "Order",
            "邮箱",
            " ",
            "'",
            "\"",
            "`",
            ": ",
            " #",
            ",",
            "[",
            "]",
            "{",
            "}",
            "\\",
            "-",
            "%",
            "*",
            "&",
            "!",
            "|",
            ">",
            "null",
            "true",
            "007",
            "1.5",
            "2026-03-01",
            "，",
            "（",
            "“",
            "😀",
            "\t",
            "\n",
            "\u00A0",
            ".",
            "(",
            ")",
            "=",
            " for ",
            " in ",
            "?",
            "<<");

    private final Random random;
    private int names;

    public RandomChecks(long seed) {
        random = new Random(seed);
    }

    public static Check withoutOrigin(Check check) {
        return new Check(
                check.dataset(),
                check.assertion(),
                check.filter(),
                check.sampling(),
                check.labels(),
                Check.Origin.NONE);
    }

    /** A bare check. */
    public Check check() {
        Assertion assertion = assertion();
        boolean filtered = !CheckReader.isQuery(assertion) && !(assertion instanceof Assertion.Schema);
        return new Check(
                null,
                assertion,
                filtered ? maybe(this::text) : null,
                random.nextBoolean()
                        ? Sampling.DEFAULT
                        : new Sampling(maybe(this::count), list(0, this::identifier), maybe(this::text)),
                new Check.Labels(maybe(this::text), maybe(this::text), map(this::anyText)),
                Check.Origin.NONE);
    }

    Dataset dataset() {
        return new Dataset(table(), maybe(() -> new Dataset.Filter("f" + count(), text())));
    }

    String anyText() {
        return IntStream.range(0, random.nextInt(5))
                .mapToObj(index -> pick(PIECES))
                .collect(Collectors.joining());
    }

    private Assertion assertion() {
        return switch (random.nextInt(15)) {
            case 0 -> {
                Duration warn = maybe(this::age);
                yield new Assertion.Freshness(
                        identifier(),
                        pick(List.of("NOW", "execution_date")),
                        Instant.EPOCH,
                        ZoneOffset.UTC,
                        warn,
                        warn == null ? age() : maybe(this::age));
            }
            case 1 -> {
                List<Identifier> columns = list(1, this::identifier);
                yield new Assertion.Reference(columns, random.nextBoolean(), table(), renamed(columns), zonesOrZero());
            }
            case 2 -> {
                Metric metric = metric(false);
                Metric other = random.nextBoolean() ? metric : metric.over(renamed(metric.columns()));
                yield new Assertion.Comparison(
                        metric,
                        other,
                        Dataset.of(table()),
                        maybe(this::text),
                        new Tolerance(Math.abs(number()), random.nextBoolean()));
            }
            case 3 -> new Assertion.Schema(random.nextBoolean() ? SchemaRules.NONE : schemaRules(), schemaRules());
            case 4 -> new Assertion.FailedRows(text(), zonesOrZero());
            case 5 -> new Assertion.FailedRowsQuery(text(), zonesOrZero());
            case 6 ->
                new Assertion.GroupBy(
                        text(),
                        list(1, this::text),
                        pick(List.of(5, 1000)),
                        list(1, () -> new Assertion.GroupBy.Inner(uniqueName(), text(), anyThreshold(null))));
            case 7 ->
                new Assertion.GroupEvolution(
                        text(),
                        new GroupRules(list(0, this::anyText), list(0, this::anyText)),
                        new GroupRules(
                                list(1, this::anyText),
                                list(0, this::anyText),
                                list(0, () -> pick(Difference.OF_GROUPS))));
            case 8 -> new Assertion.Funnel(list(1, this::stage));
            case 9 -> {
                Metric age = new Metric.Age(
                        identifier(), pick(List.of("NOW", "execution_date")), Instant.EPOCH, ZoneOffset.UTC);
                yield new Assertion.Measure(age, overTime(age));
            }
            default -> {
                Metric metric = random.nextInt(6) == 0 ? lateness() : metric(true);
                yield new Assertion.Measure(metric, anyThreshold(metric));
            }
        };
    }

    private Assertion.Funnel.Stage stage() {
        Threshold threshold = maybe(this::zones);
        return new Assertion.Funnel.Stage(uniqueName(), text(), threshold, threshold != null && random.nextBoolean());
    }

    private String uniqueName() {
        return text() + names++;
    }

    private Metric lateness() {
        Metric.Lateness.Kind kind = pick(List.of(Metric.Lateness.Kind.values()));
        BigDecimal fraction =
                kind == Metric.Lateness.Kind.LATENESS_PERCENTILE ? decimal(random.nextInt(101) / 100.0) : null;
        return new Metric.Lateness(kind, identifier(), identifier(), fraction, maybe(this::age));
    }

    private Threshold anyThreshold(Metric metric) {
        return random.nextBoolean() ? limits(metric != null && metric.isDuration()) : overTime(metric);
    }

    private Threshold overTime(Metric metric) {
        if (random.nextInt(3) == 0) {
            return new Threshold.Anomaly(
                    1 + random.nextInt(10),
                    pick(List.of(Direction.values())),
                    list(0, () -> LocalDate.ofEpochDay(20_000L + count())),
                    random.nextBoolean(),
                    pick(List.of(0, 30)));
        }
        Baseline baseline = pick(List.of(Baseline.values()));
        boolean percent = random.nextBoolean();
        return new Threshold.Change(
                baseline,
                baseline.isAggregate() ? 1 + count() : 0,
                percent,
                limits(metric != null && metric.isDuration() && !percent));
    }

    private Threshold limits(boolean ofDurations) {
        if (!ofDurations) {
            return threshold();
        }
        double millis = (double) age().toMillis();
        Condition range = new Condition.Between(
                -millis - 1000, random.nextBoolean(), millis, random.nextBoolean(), random.nextBoolean());
        return random.nextBoolean()
                ? new Threshold.PassWhen(range)
                : new Threshold.Zones(range, new Condition.Compare(Condition.Operator.GREATER, 0));
    }

    private Metric metric(boolean orQuery) {
        return switch (random.nextInt(orQuery ? 7 : 6)) {
            case 0 -> new Metric.RowCount();
            case 1 -> new Metric.Aggregate(pick(List.of(Metric.Aggregate.Kind.values())), identifier(), rules());
            case 2 -> new Metric.Percentile(identifier(), decimal(random.nextInt(101) / 100.0), rules());
            case 3 ->
                new Metric.ValueCount(
                        pick(List.of(Metric.ValueCount.Kind.values())), random.nextBoolean(), identifier(), rules());
            case 4 -> new Metric.Duplicates(random.nextBoolean(), list(1, this::identifier));
            case 5 -> new Metric.Expression(metricName(), text());
            default -> new Metric.Query(metricName(), text());
        };
    }

    private String metricName() {
        return pick(List.of(
                "revenue",
                "sum",
                "Net Total",
                "营收",
                "schema",
                "freshness",
                "filter",
                "change",
                "late_count",
                "a\"b",
                "values in"));
    }

    private ValueRules rules() {
        return new ValueRules(
                match(),
                match(),
                match(),
                maybe(() -> decimal(number())),
                maybe(() -> decimal(number())),
                maybe(this::count),
                maybe(this::count),
                maybe(this::count),
                random.nextBoolean());
    }

    private ValueMatch match() {
        return random.nextBoolean()
                ? ValueMatch.NONE
                : new ValueMatch(
                        list(0, this::literal),
                        maybe(() -> pick(List.of(Format.values()))),
                        maybe(() -> anyText() + "$"));
    }

    private Literal literal() {
        return switch (random.nextInt(5)) {
            case 0 -> new Literal.Bool(random.nextBoolean());
            case 1 -> new Literal.Numeric(BigDecimal.valueOf(random.nextLong(), random.nextInt(4)));
            default -> new Literal.Text(anyText());
        };
    }

    private SchemaRules schemaRules() {
        Map<String, String> exactly = map(() -> pick(List.of("", "text")));
        return new SchemaRules(
                list(1, this::anyText),
                list(0, this::anyText),
                map(this::text),
                map(this::count),
                exactly,
                exactly.isEmpty() ? List.of() : list(0, this::text),
                random.nextBoolean() ? Difference.OF_COLUMNS : list(0, () -> pick(Difference.OF_COLUMNS)));
    }

    private Threshold threshold() {
        return random.nextBoolean() ? new Threshold.PassWhen(condition()) : zones();
    }

    private Threshold zonesOrZero() {
        return random.nextBoolean() ? Threshold.zero() : zones();
    }

    private Threshold zones() {
        Condition warn = maybe(this::condition);
        return new Threshold.Zones(warn, warn == null ? condition() : maybe(this::condition));
    }

    private Condition condition() {
        double first = number();
        double second = number();
        return random.nextBoolean()
                ? new Condition.Compare(pick(List.of(Condition.Operator.values())), first)
                : new Condition.Between(
                        Math.min(first, second),
                        random.nextBoolean(),
                        Math.max(first, second),
                        random.nextBoolean(),
                        random.nextBoolean());
    }

    private TableName table() {
        return new TableName(random.nextBoolean() ? List.of() : List.of(identifier()), identifier());
    }

    private List<Identifier> renamed(List<Identifier> columns) {
        return columns.stream().map(column -> identifier()).toList();
    }

    private Identifier identifier() {
        return random.nextBoolean()
                ? Identifier.bare(pick(List.of("id", "order", "userId", "名称", "2nd", "in", "null")))
                : Identifier.exact(anyText() + "Q");
    }

    private String text() {
        return (anyText() + "x" + anyText()).strip();
    }

    private double number() {
        return random.nextBoolean() ? count() : random.nextGaussian() * Math.pow(10, random.nextInt(40) - 20);
    }

    private static BigDecimal decimal(double number) {
        return new BigDecimal(Condition.number(number));
    }

    private int count() {
        return random.nextInt(100);
    }

    private Duration age() {
        return Duration.ofSeconds(random.nextInt(500_000));
    }

    private <T> Map<String, T> map(Supplier<T> value) {
        Map<String, T> map = new LinkedHashMap<>();
        list(0, this::text).forEach(key -> map.put(key + map.size(), value.get()));
        return map;
    }

    private <T> List<T> list(int least, Supplier<T> item) {
        return Stream.generate(item).limit(least + (long) random.nextInt(3)).toList();
    }

    private <T> T maybe(Supplier<T> value) {
        return random.nextBoolean() ? value.get() : null;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
