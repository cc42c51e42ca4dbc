package dev.assay.engine.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.engine.source.SourceException;
import dev.assay.testkit.TestServer;
import dev.assay.v1.ColumnProfile;
import dev.assay.v1.HistogramBin;
import dev.assay.v1.Profile;
import dev.assay.v1.Suggestion;
import dev.assay.v1.ValueCount;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(
        value = TestServer.class,
        names = {"MYSQL", "POSTGRES"})
class ProfilerTest {
    private static final Instant NOW = Instant.parse("2026-03-10T12:00:00Z");
    private static final int ALL = 50_000;

    private static Tables tables;

    private final boolean mysql;

    ProfilerTest(TestServer server) {
        mysql = server == TestServer.MYSQL;
    }

    @BeforeParameterizedClassInvocation
    static void open(TestServer server) {
        tables = new Tables(server);
        tables.database.execute(
                "CREATE TABLE digits (d INT)",
                "INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)",
                "CREATE VIEW numbers AS SELECT 1 + a.d + 10 * b.d + 100 * c.d + 1000 * e.d AS n"
                        + " FROM digits a, digits b, digits c, digits e");
    }

    @AfterParameterizedClassInvocation
    static void close() {
        tables.close();
    }

    @Test
    void aSmallTableIsCountedExactly() {
        execute("CREATE TABLE `order` (`Mixed Case` DECIMAL(5, 2), 邮箱 VARCHAR(99), `it's` DATE, v VARCHAR(9))", """
                INSERT INTO `order` VALUES (0.10, 'a@example.com', '2026-03-01', '上海'), (0.30, 'b@example.com', '2026-03-02', ''),
                  (0.30, NULL, '2026-03-09', '上海'), (2.10, 'c@example.com', NULL, NULL)""");

        Profile profile = tables.profile("order", NOW, ALL);

        assertThat(profile.getSampling()).isEqualTo(Profile.Sampling.WHOLE_TABLE);
        assertThat(profile.getRowCount()).isEqualTo(4);
        assertThat(profile.getColumnsList())
                .extracting(
                        ColumnProfile::getNullCount,
                        ColumnProfile::getDistinctCount,
                        ColumnProfile::getMin,
                        ColumnProfile::getMax,
                        ColumnProfile::getFormat)
                .containsExactly(
                        tuple(0L, 3L, "0.10", "2.10", ""),
                        tuple(1L, 3L, "a@example.com", "c@example.com", "email"),
                        tuple(1L, 3L, "2026-03-01", "2026-03-09", ""),
                        tuple(1L, 2L, "", "上海", ""));
        assertThat(profile.getColumns(0).getHistogramList())
                .filteredOn(bin -> bin.getCount() > 0)
                .extracting(HistogramBin::getLower, HistogramBin::getUpper, HistogramBin::getCount)
                .containsExactly(tuple(0.1, 0.2, 1L), tuple(0.3, 0.4, 2L), tuple(2.1, 2.2, 1L));
        assertThat(profile.getColumns(2).getLongestGapDays()).isEqualTo(7);
        assertThat(profile.getColumns(3).getEmptyCount()).isEqualTo(1);
        assertThat(profile.getColumns(3).getTopValuesList())
                .extracting(ValueCount::getValue, ValueCount::getCount)
                .containsExactly(tuple("上海", 2L), tuple("", 1L));
    }

    @Test
    void aMaskedColumnHasCountsAlone() {
        execute(
                "CREATE TABLE people (salary INT, email VARCHAR(40))",
                "INSERT INTO people SELECT 77000 + n, CONCAT('secret', n, '@example.com') FROM numbers WHERE n <= 40");

        Profile profile = tables.profile("people", NOW, ALL, "SALARY", "email");

        assertThat(profile.getColumnsList())
                .extracting(ColumnProfile::getIsMasked, ColumnProfile::getDistinctCount)
                .containsOnly(tuple(true, 40L));
        assertThat(profile.getColumnsList() + " " + suggest(profile, "people")).doesNotContain("secret", "770");
        assertThat(Masking.apply(tables.profile("people", NOW, ALL), List.of("salary", "email")))
                .isEqualTo(profile);
    }

    @Test
    void aLargeTableIsSampledFromItsOldestToItsNewestRows() {
        execute(
                "CREATE TABLE events (v0 BIGINT PRIMARY KEY, k INT)",
                "INSERT INTO events SELECT 7 * n, n FROM numbers");

        Profile profile = tables.profile("events", NOW, 1000);

        ColumnProfile place = profile.getColumns(1);
        assertThat(profile.getSampling()).isEqualTo(Profile.Sampling.SPREAD);
        assertThat(profile.getSampledRowCount()).isEqualTo(1000);
        assertThat(profile.getRowCount()).isGreaterThan(1000);
        assertThat(place.getDistinctCount()).isEqualTo(1000);
        assertThat(List.of(place.getMin(), place.getMax())).containsExactly("1", "10000");
        assertThat(place.getMean()).isBetween(4800.0, 5200.0);
        assertThat(place.getTopValuesList()).isEmpty();
    }

    @Test
    void aTableWithAnotherKeyIsSampledAtBothEnds() {
        execute(
                "CREATE TABLE lines_ (code VARCHAR(9), line INT, PRIMARY KEY (code, line))",
                "INSERT INTO lines_ SELECT CONCAT('c', 10000 + n), n FROM numbers WHERE n <= 3000");

        Profile profile = tables.profile("lines_", NOW, 100);

        assertThat(profile.getColumns(1))
                .extracting(ColumnProfile::getMin, ColumnProfile::getMax, ColumnProfile::getDistinctCount)
                .containsExactly("1", "3000", 100L);
    }

    @Test
    void withoutAKeyOnlyPostgresCanSpreadTheSample() {
        execute(
                "CREATE TABLE heap (n INT, filler VARCHAR(200))",
                "INSERT INTO heap SELECT n, REPEAT('x', 200) FROM numbers ORDER BY n",
                mysql ? "ANALYZE TABLE heap" : "ANALYZE heap");

        Profile profile = tables.profile("heap", NOW, 2000);

        assertThat(profile.getSampling()).isEqualTo(mysql ? Profile.Sampling.FIRST_ROWS : Profile.Sampling.SPREAD);
        assertThat(profile.getSampledRowCount()).isBetween(500L, 2000L);
        assertThat(Integer.parseInt(profile.getColumns(0).getMax()) > 5000).isEqualTo(!mysql);
        assertThat(tables.profile("numbers", NOW, 2000).getSampling()).isEqualTo(Profile.Sampling.FIRST_ROWS);
    }

    @Test
    void oddTypesAndValuesSpoilNothing() {
        if (mysql) {
            execute("""
                    CREATE TABLE odd (a JSON, b BLOB, c BIT(8), d POINT, e ENUM('x', 'y'), f DOUBLE, g YEAR, h TIME,
                      i TIMESTAMP NULL, j LONGTEXT, k BIGINT UNSIGNED)""", """
                    INSERT INTO odd VALUES
                      ('{}', x'ff00', 255, POINT(1, 2), 'x', 1.7e308, 2026, '10:00', '2026-01-01', REPEAT('长', 9000), 0),
                      ('[1]', x'fe', 1, POINT(2, 2), 'y', -1.7e308, 1999, '11:00', '2026-01-02', '\\\\', 18446744073709551615)""");
        } else {
            execute("""
                    CREATE TABLE odd (a json, b bytea, c int[], d point, e boolean, f float8, g money, h uuid,
                      i timestamptz, j text, k numeric, l float8)""", """
                    INSERT INTO odd VALUES
                      ('{}', '\\xff00', '{1}', '(1,2)', true, 1.7e308, 5, gen_random_uuid(), 'infinity', REPEAT('长', 9000), 'NaN', 1e-300),
                      ('[1]', '\\xfe', '{2}', '(2,2)', false, 1.6e308, 7, gen_random_uuid(), '2026-01-02', '\\', 1, 'Infinity')""");
        }

        Profile profile = tables.profile("odd", NOW, ALL);

        assertThat(profile.getColumnsList())
                .hasSize(mysql ? 11 : 12)
                .allSatisfy(column -> assertThat(column.getNullCount()).isZero());
        assertThat(profile.getColumns(0).getTopValuesList()).hasSize(2);
        assertThat(profile.getColumns(1).getDistinctCount()).isEqualTo(2);
        assertThat(profile.getColumns(1).hasMin()).isFalse();
        assertThat(profile.getSerializedSize()).isLessThan(5000);
    }

    @Test
    void aWideOrEmptyTableHasAllItsColumnsAndAnAbsentOneIsNamed() {
        execute(IntStream.range(0, 300)
                .mapToObj(column -> "c" + column + " INT")
                .collect(Collectors.joining(", ", "CREATE TABLE wide (", ")")));

        Profile profile = tables.profile("wide", NOW, ALL);

        assertThat(profile.getColumnsCount()).isEqualTo(300);
        assertThat(suggest(profile, "wide")).isEmpty();
        assertThatThrownBy(() -> tables.profile("absent", NOW, ALL))
                .isInstanceOf(SourceException.class)
                .hasMessageContaining("'absent'");
    }

    @Test
    void suggestionsOnAwkwardNamesAndValuesRunAndPass() {
        execute("""
                CREATE TABLE `Sales: 2026` (`Order No` VARCHAR(20), 状态 VARCHAR(20), `a #b` INT, `select` INT, tag VARCHAR(9),
                  ds VARCHAR(10), customer_id INT, is_gift SMALLINT, 更新时间 DATE)""", """
                INSERT INTO `Sales: 2026`
                SELECT CONCAT('N', n), CASE n % 4 WHEN 0 THEN '已付款' WHEN 1 THEN 'it''s: #1' WHEN 2 THEN 'null' ELSE '007' END,
                  n % 50 - 20, n, '${ds}', CONCAT('2026-03-0', 1 + n % 3), 31 * n, n % 2, CAST(CONCAT('2026-03-', 10 - n % 9) AS DATE)
                FROM numbers WHERE n <= 200""");

        List<Suggestion> suggestions = suggest(tables.profile("Sales: 2026", NOW, ALL), "Sales: 2026");

        assertThat(suggestions)
                .filteredOn(suggestion -> suggestion.getKind() != Suggestion.Kind.NEVER_NULL)
                .extracting(suggestion -> suggestion.getKind() + " " + suggestion.getColumn())
                .containsExactly(
                        "ROW_COUNT ",
                        "FRESHNESS 更新时间",
                        "UNIQUE Order No",
                        "ALLOWED_VALUES 状态",
                        "RANGE a #b",
                        "FORMAT ds",
                        "ALLOWED_VALUES is_gift");
        assertThat(tables.alarms("Sales: 2026", suggestions, NOW)).isEmpty();
    }

    @Test
    void rulesFromASamplePassOnTheRowsOutsideIt() {
        execute(
                "CREATE TABLE visits (id INT PRIMARY KEY, channel VARCHAR(9))",
                "INSERT INTO visits SELECT n, CASE WHEN n = 300 THEN 'fax' WHEN n % 2 = 0 THEN 'web' ELSE 'app' END FROM numbers");

        List<Suggestion> suggestions = suggest(tables.profile("visits", NOW, 1000), "visits");

        assertThat(suggestions.toString()).contains("web").doesNotContain("fax");
        assertThat(tables.alarms("visits", suggestions, NOW)).isEmpty();
        execute("UPDATE visits SET channel = 'WWW' WHERE id > 9950");
        assertThat(tables.alarms("visits", suggestions, NOW))
                .singleElement()
                .asString()
                .contains("channel");
    }

    private static List<Suggestion> suggest(Profile profile, String table) {
        return Suggestions.of(profile, table, ZoneOffset.UTC, List.of());
    }

    private void execute(String... statements) {
        for (String statement : statements) {
            tables.database.execute(mysql ? statement : statement.replace('`', '"'));
        }
    }
}
