package dev.assay.engine.partition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.engine.partition.ChangeSignal.Kind;
import dev.assay.engine.partition.ChangeSignal.Strays;
import dev.assay.engine.partition.ChangeSignal.Survey;
import dev.assay.engine.source.Source;
import dev.assay.engine.source.SourceException;
import dev.assay.engine.source.TestSources;
import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** To prove that a sweep does not read some partitions, their data files are taken away while it runs. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class IcebergSignalTest {
    private static final Instant NOW = Instant.parse("2026-03-06T12:00:00Z");
    private static final Grid DAYS = new Grid(Grid.Grain.DAY, ZoneOffset.UTC);
    private static final int UNCHANGED_PARTITIONS = Integer.getInteger("iceberg.partitions", 20);
    private static final int PARTITIONS_PER_INSERT = 50;

    private final TestDatabase database = TestServer.TRINO.createDatabase();
    private final Source source = new Source(TestSources.settings(database).build());

    /** Keeps what a master would between sweeps. */
    private final class Watch {
        final Layout layout;
        final ChangeSignal signal;
        final Map<Span, Fingerprint> known = new HashMap<>();
        int lookback = 5;
        Survey last;

        Watch(Source source, String table, String column, Grid grid) {
            layout = new Layout(database.name(), table, column, grid, "", ZoneOffset.UTC, "");
            signal = ChangeSignal.of(source.session(), layout);
        }

        /** The partitions whose data differs from the last sweep's. */
        List<String> sweep() {
            List<Span> wanted = layout.grid().lastWhole(lookback, NOW);
            last = signal.sweep(
                    new ChangeSignal.Question(wanted, Map.copyOf(known), last == null ? "" : last.mark(), NOW));
            List<String> changed = new ArrayList<>();
            last.found().forEach((span, found) -> {
                if (!found.isSameData(known.getOrDefault(span, Fingerprint.ABSENT))) {
                    changed.add(layout.grid().name(span).substring("2026-".length()));
                }
            });
            known.putAll(last.found());
            return changed;
        }

        /** The same, while the only data files are those whose path matches. */
        List<String> sweepReadingOnly(String pattern) throws IOException {
            List<Path> hidden = database.column("SELECT file_path FROM \"" + layout.table() + "$files\"").stream()
                    .filter(path -> !path.matches(".*(" + pattern + ").*"))
                    .map(path -> Path.of(path.substring("file://".length())))
                    .toList();
            assertThat(hidden).isNotEmpty();
            for (Path file : hidden) {
                Files.move(file, Path.of(file + ".hidden"));
            }
            try {
                return sweep();
            } finally {
                for (Path file : hidden) {
                    Files.move(Path.of(file + ".hidden"), file);
                }
            }
        }

        List<String> sweepReadingNothing() throws IOException {
            return sweepReadingOnly("no such file");
        }
    }

    @AfterAll
    void dropSchema() {
        source.close();
        database.close();
    }

    @Test
    void insertsUpdatesAndDeletesAreChangesAndCompactionIsNone() throws IOException {
        database.execute("""
                CREATE TABLE orders WITH (partitioning = ARRAY['d']) AS
                SELECT n AS id, n % 2 AS v, ARRAY[n] AS tags, DATE '2026-03-01' + n / 10 * INTERVAL '1' DAY AS d
                FROM UNNEST(ARRAY[0, 1, 10, 11, 20, 21, 30, 31]) AS numbers (n)""");
        Watch orders = new Watch(source, "orders", "d", DAYS);
        assertThat(orders.sweep()).containsExactly("03-01", "03-02", "03-03", "03-04");
        assertThat(orders.last.kind()).isEqualTo(Kind.TABLE_METADATA);
        orders.lookback = 1;

        database.execute("INSERT INTO orders (id, d) VALUES (2, DATE '2026-03-01'), (40, DATE '2026-03-05')");
        assertThat(orders.sweepReadingOnly("d=2026-03-0[15]")).containsExactly("03-01", "03-05");

        database.execute("UPDATE orders SET v = 1 - v WHERE id IN (10, 11)");
        assertThat(orders.sweepReadingOnly("d=2026-03-02")).containsExactly("03-02");

        database.execute("DELETE FROM orders WHERE id = 20");
        assertThat(orders.sweepReadingOnly("d=2026-03-03")).containsExactly("03-03");

        database.execute("ALTER TABLE orders EXECUTE optimize");
        assertThat(orders.sweepReadingNothing()).isEmpty();

        database.execute("UPDATE orders SET tags = ARRAY[7] WHERE id = 30", "ALTER TABLE orders EXECUTE optimize");
        assertThat(orders.sweep()).containsExactly("03-04");

        database.execute("DELETE FROM orders WHERE d = DATE '2026-03-01'");
        assertThat(orders.sweepReadingNothing()).containsExactly("03-01");
    }

    @Test
    void sweepOverUnchangedPartitionsReadsNoData() throws IOException {
        database.execute("CREATE TABLE history (id INT, dt INT) WITH (partitioning = ARRAY['dt'])");
        for (int from = 1; from <= UNCHANGED_PARTITIONS; from += PARTITIONS_PER_INSERT) {
            int to = Math.min(from + PARTITIONS_PER_INSERT - 1, UNCHANGED_PARTITIONS);
            database.execute("""
                    INSERT INTO history SELECT n, CAST(date_format(DATE '2026-03-06' - n * INTERVAL '1' DAY, '%%Y%%m%%d') AS INT)
                    FROM UNNEST(sequence(%s, %s)) AS numbers (n)""".formatted(from, to));
        }
        Watch history = new Watch(source, "history", "dt", DAYS);
        history.lookback = UNCHANGED_PARTITIONS;
        assertThat(history.sweep()).hasSize(UNCHANGED_PARTITIONS);

        assertThat(history.sweepReadingNothing()).isEmpty();
        database.execute("INSERT INTO history VALUES (0, 20260306), (0, NULL), (0, 20261399), (0, 20270101)");
        assertThat(history.sweepReadingNothing()).isEmpty();

        assertThat(history.last.found().values()).hasSize(UNCHANGED_PARTITIONS).allMatch(found -> found.rows() == 1);
        assertThat(history.last.strays()).isEqualTo(new Strays(1, 1, 1));
        history.known.clear();
        assertThatThrownBy(history::sweepReadingNothing)
                .as("a sweep that does read")
                .isInstanceOf(SourceException.class);
    }

    @Test
    void replacedRowsAreFoundAmongSeveralFieldsAndAfterSnapshotsExpire() throws IOException {
        database.execute(
                "CREATE TABLE events (v INT, town VARCHAR, dt VARCHAR) WITH (partitioning = ARRAY['town', 'dt'])",
                "INSERT INTO events VALUES (1, 'a', '20260301'), (1, 'b', '20260301')",
                "INSERT INTO events VALUES (1, 'a', '20260302'), (1, 'a', 'soon'), (2, 'a', 'soon')");
        Watch events = new Watch(source, "events", "dt", DAYS);
        assertThat(events.sweep()).containsExactly("03-01", "03-02");

        database.execute(
                "DELETE FROM events WHERE dt = '20260301' AND town = 'b'",
                "INSERT INTO events VALUES (2, 'b', '20260301')");
        assertThat(events.sweepReadingOnly("dt=20260301")).containsExactly("03-01");

        database.execute(
                "DELETE FROM events WHERE v = 2 AND town = 'b'",
                "DELETE FROM events WHERE v = 2 AND dt = 'soon'",
                "ALTER TABLE events EXECUTE expire_snapshots(retention_threshold => '0s')");
        assertThat(events.sweepReadingOnly("dt=20260301|dt=soon")).containsExactly("03-01");
        assertThat(events.last.strays()).isEqualTo(new Strays(0, 1, 0));
    }

    @Test
    void daysOfAnotherZoneAreFoundAcrossTheTablesDays() {
        database.execute("""
                CREATE TABLE visits WITH (partitioning = ARRAY['day(ts)']) AS SELECT id, CAST(ts AS timestamp(6) with time zone) AS ts
                FROM (VALUES (1, '2026-03-01 15:59:59 UTC'), (2, '2026-03-01 16:00:00 UTC'), (3, '2026-03-02 15:00:00 UTC')) v (id, ts)""");
        Watch visits = new Watch(source, "visits", "ts", new Grid(Grid.Grain.DAY, ZoneId.of("Asia/Shanghai")));
        assertThat(visits.sweep()).containsExactly("03-01", "03-02");
        Span second = visits.layout.grid().holding(Instant.parse("2026-03-01T16:00:00Z"));
        Witness onFirst = new Witness(visits.signal, visits.layout.grid().before(second));
        Witness onSecond = new Witness(visits.signal, second);
        assertThat(onSecond.before()).isEqualTo(visits.known.get(second)).matches(read -> read.rows() == 2);

        database.execute("UPDATE visits SET id = 9 WHERE id = 2");

        assertThat(List.of(onFirst.isSteady(), onSecond.isSteady())).containsExactly(true, false);
        assertThat(visits.sweep()).containsExactly("03-02");
    }

    @Test
    void hoursAreWatchedAlsoInFilesFromBeforeTheTableWasPartitioned() throws IOException {
        database.execute(
                "CREATE TABLE clicks WITH (partitioning = ARRAY['hour(ts)']) AS SELECT id, TIMESTAMP '2026-03-06 08:30:00.000000'"
                        + " + id * INTERVAL '1' HOUR AS ts FROM UNNEST(ARRAY[0, 1, 1, 2]) AS ids (id)",
                "CREATE TABLE flat AS SELECT * FROM clicks");
        Grid hours = new Grid(Grid.Grain.HOUR, ZoneOffset.UTC);
        Watch clicks = new Watch(source, "clicks", "ts", hours);
        assertThat(clicks.sweep()).containsExactly("03-06T08:00", "03-06T09:00", "03-06T10:00");
        database.execute("UPDATE clicks SET id = 7 WHERE id = 1");
        assertThat(clicks.sweepReadingOnly("ts_hour=2026-03-06-09")).containsExactly("03-06T09:00");

        assertThat(new Watch(source, "flat", "ts", hours).signal).isInstanceOf(ColumnSignal.class);
        database.execute(
                "ALTER TABLE flat SET PROPERTIES partitioning = ARRAY['day(ts)']",
                "INSERT INTO flat VALUES (5, TIMESTAMP '2026-03-01 00:00:00')");
        Watch flat = new Watch(source, "flat", "ts", hours);
        assertThat(flat.sweep()).hasSize(3);
        assertThat(flat.last.kind()).isEqualTo(Kind.TABLE_METADATA);
        database.execute("DELETE FROM flat WHERE id = 2");
        assertThat(flat.sweep()).containsExactly("03-06T10:00");
        assertThat(flat.last.strays()).isEqualTo(new Strays(0, 0, 0));
    }

    @Test
    void tablesPartitionedOtherwiseAndHiveTablesGoByRowCount() {
        String schema = "hive." + database.name();
        String rows = " AS SELECT * FROM (VALUES (1, '20260301'), (2, 'soon')) v (id, dt)";
        database.execute(
                "CREATE TABLE by_id WITH (partitioning = ARRAY['id', 'bucket(dt, 2)'])" + rows,
                "CREATE SCHEMA " + schema,
                "CREATE TABLE " + schema + ".logs WITH (partitioned_by = ARRAY['dt'])" + rows);
        try (Source hive =
                new Source(TestSources.settings(database).catalog("hive").build())) {
            for (Watch watch : List.of(new Watch(source, "by_id", "dt", DAYS), new Watch(hive, "logs", "dt", DAYS))) {
                assertThat(watch.sweep()).containsExactly("03-01");
                assertThat(watch.last.kind()).isEqualTo(Kind.ROW_COUNT);
                assertThat(watch.last.strays()).isEqualTo(new Strays(0, 1, 0));
            }
        } finally {
            database.execute("DROP SCHEMA " + schema + " CASCADE");
        }
    }
}
