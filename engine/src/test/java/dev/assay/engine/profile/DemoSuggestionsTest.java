package dev.assay.engine.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testkit.TestServer;
import dev.assay.v1.Suggestion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The rules that the demo's shop suggests before its faults, put to more clean data and then to new faults. */
class DemoSuggestionsTest {
    private static final Path SHOP = Path.of("../cli/src/main/resources/dev/assay/cli/demo/shop.sql");
    private static final List<String> TABLES = List.of("products", "customers", "orders", "payments");
    private static final Instant NOW = Instant.parse("2026-03-10T09:00:00Z");
    private static final int DAYS = 30;
    private static final String NEWEST_ORDERS = " ORDER BY id DESC LIMIT 3";

    private record Fault(String name, String table, String sql) {}

    private static final List<Fault> FAULTS = List.of(
            new Fault("nulls", "orders", "UPDATE orders SET email = NULL" + NEWEST_ORDERS),
            new Fault("empty text", "customers", "UPDATE customers SET phone = '' WHERE id = 990"),
            new Fault("repeated number", "orders", "UPDATE orders SET order_no = 'SO-1001'" + NEWEST_ORDERS),
            new Fault("unknown category", "payments", "UPDATE payments SET method = 'voucher'" + NEWEST_ORDERS),
            new Fault("wrong sign", "orders", "UPDATE orders SET amount = -amount" + NEWEST_ORDERS),
            new Fault("wrong unit", "products", "UPDATE products SET price = price * 100 WHERE id = 7"),
            new Fault("broken format", "customers", "UPDATE customers SET email = 'someone at home' WHERE id = 5"),
            new Fault("stalled feed", "payments", "DELETE FROM payments WHERE paid_at >= '2026-03-07'"),
            new Fault("lost rows", "orders", "DELETE FROM orders WHERE id % 3 = 0"),
            new Fault("orphans", "orders", "UPDATE orders SET customer_id = 9999" + NEWEST_ORDERS));

    private static final Map<String, List<Suggestion>> suggestions = new LinkedHashMap<>();
    private static Tables shop;

    @BeforeAll
    static void suggest() throws IOException {
        shop = cleanShop(NOW, DAYS);
        for (String table : TABLES) {
            suggestions.put(table, Suggestions.of(shop.profile(table, NOW, 50_000), table, ZoneOffset.UTC, List.of()));
        }
    }

    @AfterAll
    static void close() {
        shop.close();
    }

    @Test
    void everyKindOfRuleIsSuggestedWithItsReason() {
        List<Suggestion> all =
                suggestions.values().stream().flatMap(List::stream).toList();

        assertThat(all.stream().map(Suggestion::getKind).distinct()).hasSize(7);
        assertThat(all)
                .allSatisfy(suggestion -> assertThat(suggestion.getReason()).isNotBlank());
    }

    @Test
    void theyPassOnCleanDataAndWhenItHasTripled() throws IOException {
        Instant later = NOW.plus(Duration.ofDays(2 * DAYS)).plus(Duration.ofHours(14));
        try (Tables grown = cleanShop(later, 3 * DAYS)) {
            for (String table : TABLES) {
                assertThat(shop.alarms(table, suggestions.get(table), NOW)).isEmpty();
                assertThat(grown.alarms(table, suggestions.get(table), later)).isEmpty();
            }
        }
    }

    @Test
    void theyCatchNineOfTenDifferentFaults() {
        List<String> missed = new ArrayList<>();
        for (Fault fault : FAULTS) {
            String table = fault.table();
            shop.database.execute("CREATE TABLE saved SELECT * FROM " + table, fault.sql());
            if (shop.alarms(table, suggestions.get(table), NOW).stream().noneMatch(alarm -> alarm.startsWith("FAIL"))) {
                missed.add(fault.name());
            }
            shop.database.execute(
                    "TRUNCATE " + table, "INSERT INTO " + table + " SELECT * FROM saved", "DROP TABLE saved");
            assertThat(shop.alarms(table, suggestions.get(table), NOW)).isEmpty();
        }
        // A profile sees one table, so it suggests no reference.
        assertThat(missed).containsExactly("orphans");
    }

    private static Tables cleanShop(Instant now, int days) throws IOException {
        List<String> statements = new ArrayList<>();
        statements.add("SET @today = '" + LocalDate.ofInstant(now, ZoneOffset.UTC) + "', @days = " + days);
        for (String statement : Files.readString(SHOP).split(";\n")) {
            if (!statement.contains("-- Fault:")) {
                statements.add(statement);
            }
        }
        Tables tables = new Tables(TestServer.MYSQL);
        tables.database.execute(statements.toArray(String[]::new));
        return tables;
    }
}
