package dev.assay.engine.partition;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.catalog.Table;
import dev.assay.engine.check.Check;
import dev.assay.engine.check.Suite;
import dev.assay.engine.scan.Outcome;
import dev.assay.engine.scan.Scan;
import dev.assay.engine.scan.ScanOptions;
import dev.assay.engine.sodacl.StoredCheck;
import dev.assay.engine.sodacl.Variables;
import dev.assay.engine.source.Session;
import dev.assay.engine.source.Source;
import dev.assay.engine.source.TestSources;
import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Partitions on real servers. */
@ParameterizedClass
@EnumSource(TestServer.class)
class PartitionTest {
    private static final ZoneId NEW_YORK = ZoneId.of("America/New_York");
    private static final Instant NOW = Instant.parse("2026-11-03T17:00:00Z");
    private static final Grid DAYS = new Grid(Grid.Grain.DAY, NEW_YORK);

    private final TestServer server;
    private final TestDatabase database;
    private final Source source;

    PartitionTest(TestServer server) {
        this.server = server;
        this.database = server.createDatabase();
        this.source = new Source(TestSources.settings(database).build());
    }

    @AfterEach
    void close() {
        source.close();
        database.close();
    }

    @Test
    void everyKindOfColumnIsCutAlikeAcrossDaylightSaving() {
        // Each hour's first and last moment, around both changes of the clocks.
        List<Instant> times = Stream.of("2026-03-08T04:00:00Z", "2026-11-01T03:00:00Z")
                .map(Instant::parse)
                .flatMap(start -> IntStream.range(0, 27).mapToObj(hour -> start.plus(Duration.ofHours(hour))))
                .flatMap(hour -> Stream.of(hour, hour.plusMillis(3_599_999)))
                .toList();
        String instant = server == TestServer.MYSQL ? "TIMESTAMP(6) NULL" : "TIMESTAMP(6) WITH TIME ZONE";
        database.execute(
                "CREATE TABLE events (on_day DATE, wall %1$s, in_utc %1$s, zoned %2$s, day_text VARCHAR(20), hour_text VARCHAR(20), dotted VARCHAR(20), day_number INT, hour_number BIGINT, millis BIGINT)"
                        .formatted(wallType(), instant),
                times.stream().map(this::event).collect(joining(", ", "INSERT INTO events VALUES ", "")));
        Grid hours = new Grid(Grid.Grain.HOUR, NEW_YORK);
        List<Layout> layouts = new ArrayList<>();
        Stream.of("on_day", "wall", "zoned", "day_text", "day_number")
                .forEach(column -> layouts.add(layout("events", column, DAYS, "", NEW_YORK)));
        Stream.of("wall", "zoned", "hour_text", "hour_number")
                .forEach(column -> layouts.add(layout("events", column, hours, "", NEW_YORK)));
        layouts.add(layout("events", "in_utc", DAYS, "", ZoneOffset.UTC));
        layouts.add(layout("events", "dotted", DAYS, "%d.%m.%Y", NEW_YORK));
        layouts.add(layout("events", "hour_number", DAYS, "yyyyMMddHH", NEW_YORK));
        layouts.add(layout("events", "millis", hours, "epoch_millis", NEW_YORK));
        Table table = layouts.get(0).find(source.session());

        for (Layout layout : layouts) {
            Map<Span, Long> expected = times.stream()
                    .collect(Collectors.groupingBy(layout.grid()::holding, TreeMap::new, Collectors.counting()));
            Session session = source.session().inZone(NEW_YORK);
            PartitionColumn column = new PartitionColumn(layout, table, session.dialect());
            List<Span> spans = List.copyOf(expected.keySet());
            String counts = spans.stream()
                    .map(span -> session.dialect().countIf(column.predicate(span)))
                    .collect(joining(
                            ", ", "SELECT ", " FROM " + session.dialect().quote(table.database(), "events")));
            Map<Span, Long> selected = new TreeMap<>();
            session.stream(counts, row -> {
                for (int index = 0; index < spans.size(); index++) {
                    selected.put(spans.get(index), row.getLong(index + 1));
                }
                return true;
            });
            Map<Span, Long> swept = new TreeMap<>();
            new ColumnSignal(source.session().inZone(ZoneOffset.UTC), layout, table)
                    .sweep(new ChangeSignal.Question(spans, Map.of(), "", NOW))
                    .found()
                    .forEach((span, fingerprint) -> swept.put(span, fingerprint.rows()));

            assertThat(selected).as("selected by %s", layout).isEqualTo(expected);
            assertThat(swept).as("swept by %s", layout).isEqualTo(expected);
        }
    }

    @Test
    void everyKindOfCheckSeesOnlyItsPartition() {
        database.execute(
                "CREATE TABLE orders (dt VARCHAR(10), id INT, customer INT, status VARCHAR(5))",
                "CREATE TABLE customers (id INT)",
                "INSERT INTO customers VALUES (1)",
                "INSERT INTO orders VALUES ('20261101', 1, 1, 'ok'), ('2026-11-01', 2, 1, 'ok'), ('20261031', 1, 9, 'bad'), ('20261031', 1, 9, 'bad')",
                "CREATE TABLE copies AS SELECT * FROM orders");
        Layout layout = layout("orders", "dt", DAYS, "", NEW_YORK);
        Span day = day(1);
        PartitionScope scope = new PartitionScope(layout, day);
        Variables variables = Variables.forRun(day.start(), day.end(), NOW, NEW_YORK)
                .withPartitionFilter(scope.predicate(
                        layout.find(source.session()), source.session().dialect()));
        List<Check> checks = Stream.of(
                        "row_count = 2",
                        "duplicate_count(id) = 0",
                        "values in (customer) must exist in customers (id)",
                        "row_count same as copies",
                        "failed rows: {name: bad, fail condition: status = 'bad'}",
                        "failed rows:\n  name: sql\n  fail query: SELECT * FROM orders WHERE status = 'bad' AND ${partition_filter}",
                        "group by:\n  query: SELECT status, MAX(customer) AS top FROM orders GROUP BY status\n  fields: [status]\n  checks: [top = 1]",
                        "group by:\n  query: WITH o AS (SELECT * FROM orders) SELECT status, MAX(customer) AS top FROM o GROUP BY status\n  fields: [status]\n  checks: [top = 1]")
                .map(text -> StoredCheck.parse(text, database.schema(), "orders", variables))
                .toList();
        ScanOptions options =
                ScanOptions.DEFAULT.withDatabase(database.schema()).withPartition(scope);

        List<Outcome> outcomes = new Scan(Suite.of(checks), Map.of("shop", source), "shop", options).run();

        assertThat(outcomes)
                .hasSameSizeAs(checks)
                .allSatisfy(outcome ->
                        assertThat(outcome.state()).as(outcome.toString()).isEqualTo(Outcome.State.PASS));
    }

    @Test
    void countsRowsInNoPartition() {
        database.execute(
                "CREATE TABLE strays (dt VARCHAR(10), on_day DATE)",
                "INSERT INTO strays VALUES (NULL, NULL), ('20260230', DATE '1000-01-01'), ('n/a', DATE '2026-11-03'), ('n/a', DATE '2026-11-03'), ('20261103', DATE '2026-11-04'), ('20261104', DATE '2099-01-01'), ('20200101', DATE '2020-01-01')");

        for (int indexed = 0; indexed < (server == TestServer.TRINO ? 1 : 2); indexed++) {
            if (indexed == 1) {
                database.execute("CREATE INDEX by_text ON strays (dt)", "CREATE INDEX by_day ON strays (on_day)");
            }
            ChangeSignal.Question question = new ChangeSignal.Question(List.of(day(2)), Map.of(), "", NOW);
            assertThat(signal(layout("strays", "dt", DAYS, "", NEW_YORK))
                            .sweep(question)
                            .strays())
                    .isEqualTo(new ChangeSignal.Strays(1, 3, 1));
            assertThat(signal(layout("strays", "on_day", DAYS, "", NEW_YORK))
                            .sweep(question)
                            .strays())
                    .isEqualTo(new ChangeSignal.Strays(1, 1, 2));
        }
    }

    @Test
    void slowCountOfRowsInNoPartitionStandsForADay() {
        database.execute("CREATE TABLE vast (on_day DATE)", "INSERT INTO vast VALUES (NULL)");
        ChangeSignal signal = signal(layout("vast", "on_day", DAYS, "", NEW_YORK));
        ChangeSignal.Strays old = new ChangeSignal.Strays(7, 8, 9);
        AtomicLong nanos = new AtomicLong();
        String slow = StrayTally.of("", NOW, () -> old, () -> nanos.getAndAdd(3_000_000_000L))
                .note();
        String quick = StrayTally.of("", NOW, () -> old, () -> 0).note();
        BiFunction<String, Integer, ChangeSignal.Survey> sweep = (mark, hours) -> signal.sweep(
                new ChangeSignal.Question(List.of(day(2)), Map.of(), mark, NOW.plusSeconds(hours * 3600L)));

        assertThat(sweep.apply(sweep.apply(slow, 1).mark(), 23).strays()).isEqualTo(old);
        assertThat(sweep.apply(slow, 24).strays()).isEqualTo(new ChangeSignal.Strays(1, 0, 0));
        assertThat(sweep.apply(quick, 1).strays()).isEqualTo(new ChangeSignal.Strays(1, 0, 0));
    }

    @Test
    void seesUpdatesAndDeletesAndFindsOlderWritesOnlyThroughAnIndex() {
        database.execute("CREATE TABLE loads (id INT, on_day DATE, loaded " + wallType() + ")", """
                INSERT INTO loads VALUES (1, DATE '2026-11-01', TIMESTAMP '2026-11-02 01:00:00.25'),
                  (2, DATE '2026-11-02', TIMESTAMP '2026-11-03 01:00:00'), (3, DATE '2026-11-02', TIMESTAMP '2099-01-01 00:00:00'),
                  (4, DATE '2026-11-02', NULL)""");
        ChangeSignal signal = signal(new Layout(database.schema(), "loads", "on_day", DAYS, "", NEW_YORK, "loaded"));
        ChangeSignal.Survey first = signal.sweep(new ChangeSignal.Question(List.of(day(1), day(2)), Map.of(), "", NOW));
        assertThat(first.found()).isEqualTo(Map.of(day(1), signal.read(day(1)), day(2), signal.read(day(2))));
        assertThat(first.watchesOlder()).isFalse();

        for (String write : List.of(
                "UPDATE loads SET loaded = TIMESTAMP '2026-11-03 02:00:00' WHERE id = 2",
                "DELETE FROM loads WHERE id = 4")) {
            Witness witness = new Witness(signal, day(2));
            database.execute(write);
            assertThat(witness.isSteady()).as(write).isFalse();
        }
        if (server != TestServer.TRINO) {
            database.execute("CREATE INDEX by_load ON loads (loaded)");
            String mark = signal.sweep(new ChangeSignal.Question(List.of(day(2)), first.found(), "", NOW))
                    .mark();
            ChangeSignal.Question next = new ChangeSignal.Question(List.of(day(2)), first.found(), mark, NOW);
            assertThat(signal.sweep(next).found()).containsOnlyKeys(day(2));

            database.execute("UPDATE loads SET loaded = TIMESTAMP '2026-11-03 03:00:00' WHERE id = 1");
            assertThat(signal.sweep(next).found()).containsOnlyKeys(day(1), day(2));
        }
    }

    private String event(Instant time) {
        Function<String, String> local =
                pattern -> time.atZone(NEW_YORK).format(DateTimeFormatter.ofPattern(pattern, Locale.ROOT));
        String utc = LocalDateTime.ofInstant(time, ZoneOffset.UTC)
                .format(DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss.SSS", Locale.ROOT));
        String zoned = server == TestServer.MYSQL
                ? "FROM_UNIXTIME(" + BigDecimal.valueOf(time.toEpochMilli(), 3) + ")"
                : "CAST('" + utc + "+00:00' AS TIMESTAMP(6) WITH TIME ZONE)";
        return "(DATE '%s', TIMESTAMP '%s', TIMESTAMP '%s', %s, '%s', '%s', '%s', %s, %s, %s)"
                .formatted(
                        local.apply("yyyy-MM-dd"),
                        local.apply("yyyy-MM-dd HH:mm:ss.SSS"),
                        utc,
                        zoned,
                        local.apply("yyyy-MM-dd"),
                        local.apply("yyyyMMddHH"),
                        local.apply("dd.MM.yyyy"),
                        local.apply("yyyyMMdd"),
                        local.apply("yyyyMMddHH"),
                        time.toEpochMilli());
    }

    private ChangeSignal signal(Layout layout) {
        return new ColumnSignal(source.session().inZone(ZoneOffset.UTC), layout, layout.find(source.session()));
    }

    private Layout layout(String table, String column, Grid grid, String format, ZoneId columnZone) {
        return new Layout(database.schema(), table, column, grid, format, columnZone, "");
    }

    private String wallType() {
        return server == TestServer.MYSQL ? "DATETIME(6)" : "TIMESTAMP(6)";
    }

    private static Span day(int ofNovember) {
        return DAYS.at(LocalDate.of(2026, 11, ofNovember).atStartOfDay()).orElseThrow();
    }
}
