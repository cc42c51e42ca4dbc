package dev.assay.cli.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.TimeZone;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupTest {
    private static final String ROWS =
            "SELECT CONCAT_WS('|', id, HEX(words), HEX(sealed), amount, moment, flag, twice) FROM dataset_check ORDER BY id";

    @AutoClose
    private final TestDatabase original = TestServer.MYSQL.createDatabase();

    @AutoClose
    private final TestDatabase copy = TestServer.MYSQL.createDatabase();

    @TempDir
    Path folder;

    private String backup;

    @BeforeEach
    void backUp() throws SQLException, IOException {
        original.execute(
                "CREATE TABLE flyway_schema_history (version INT)",
                """
                CREATE TABLE dataset_check (id BIGINT AUTO_INCREMENT PRIMARY KEY, words TEXT, sealed BLOB, amount DOUBLE,
                  moment DATETIME(6), flag BOOLEAN, twice DOUBLE AS (amount * 2) STORED) CHARSET utf8mb4 COLLATE utf8mb4_bin""",
                "CREATE TABLE child (parent BIGINT, FOREIGN KEY (parent) REFERENCES dataset_check (id))",
                """
                INSERT INTO dataset_check (words, sealed, amount, moment, flag) VALUES
                  ('订单 😀 '' \\\\ \\n \\r \\0 \u2028 {d x} ? ;', x'00ff0a27', 0.1e0 + 0.2e0, '2026-03-08 02:30:00.000001', TRUE),
                  ('', '', -1.7e300, NULL, FALSE), (NULL, NULL, NULL, NULL, NULL), (REPEAT('x', 60000), NULL, 4.9e-324, NULL, 5)""",
                "INSERT INTO child VALUES (1)");
        StringWriter out = new StringWriter();
        TimeZone own = TimeZone.getDefault();
        // Its clocks skip the first row's time.
        TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
        try (Connection connection = original.connect()) {
            Dump.write(connection, out);
        } finally {
            TimeZone.setDefault(own);
        }
        backup = out.toString();
    }

    @Test
    void everyValueComesBackAlsoFromAFileThatWindowsSaved() throws SQLException, IOException {
        assertThat(restore("\uFEFF" + backup.replace("\n", "\r\n") + "\r\n", false))
                .isEqualTo(5);

        assertThat(copy.column(ROWS)).hasSize(4).isEqualTo(original.column(ROWS));
        assertThatThrownBy(() -> copy.execute("INSERT INTO child VALUES (9)")).hasMessageContaining("foreign key");
    }

    @Test
    void databaseInUseIsReplacedOnlyOnRequest() throws SQLException, IOException {
        copy.execute("CREATE TABLE precious (id INT)");

        assertThatThrownBy(() -> restore(backup, false)).hasMessageContaining("is not empty");
        assertThat(copy.column("SHOW TABLES")).containsExactly("precious");
        restore(backup, true);
        assertThat(copy.column("SHOW TABLES")).doesNotContain("precious").contains("dataset_check");
    }

    @Test
    void damagedFileIsRefusedAndLeavesNothingHalfLoaded() {
        assertThatThrownBy(() -> restore(backup.substring(0, backup.indexOf("-- Complete")), false))
                .hasMessageContaining("cut short");
        assertThatThrownBy(() -> restore(backup.replaceFirst("INSERT INTO `child.*\n", ""), false))
                .hasMessageContaining("should hold 5 rows");
        assertThatThrownBy(() -> restore(backup.replace("SET NAMES utf8mb4;", "SELECT 1;"), false))
                .hasMessageContaining("line 2");
        assertThatThrownBy(() -> restore(backup.replace("format 1", "format 2"), false))
                .hasMessageContaining("later release");
        assertThatThrownBy(() -> restore("", false)).hasMessageContaining("not a file that");
        assertThat(copy.column("SHOW TABLES")).isEmpty();
    }

    private long restore(String content, boolean replace) throws SQLException, IOException {
        try (Connection connection = copy.connect()) {
            return Restoration.load(Files.writeString(folder.resolve("backup.sql"), content), connection, replace);
        }
    }
}
