package dev.assay.cli.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;

class ShopTest {
    @Test
    void eachFaultIsOnItsOwnDaysAndNoOthers() throws SQLException {
        try (TestDatabase shop = TestServer.MYSQL.createDatabase()) {
            try (Connection connection = shop.connect();
                    Statement statement = connection.createStatement()) {
                Shop.fill(statement, LocalDate.of(2026, 3, 31));
            }
            String days = "SELECT DAY(order_date) FROM orders GROUP BY 1 HAVING %s ORDER BY 1";

            assertThat(shop.column(days.formatted("COUNT(*) > 0"))).hasSize(Shop.DAYS);
            assertThat(shop.column(days.formatted("COUNT(*) <= 100"))).containsExactly("19");
            assertThat(shop.column(days.formatted("COUNT(email) < COUNT(*)"))).containsExactly("28", "29", "30");
            assertThat(shop.column(days.formatted("MIN(amount) <= 0"))).containsExactly("24");
            assertThat(shop.column(days.formatted("COUNT(DISTINCT order_no) < COUNT(*)")))
                    .containsExactly("11");
            assertThat(shop.column(days.formatted("MAX(customer_id) > 1000"))).containsExactly("30");
        }
    }
}
