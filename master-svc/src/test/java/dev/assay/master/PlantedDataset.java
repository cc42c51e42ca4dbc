package dev.assay.master;

import dev.assay.testkit.TestDatabase;
import dev.assay.v1.Dimension;
import dev.assay.v1.Result;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** A dataset with any history that a test of reading needs, written straight into the tables. Nothing runs it. */
public final class PlantedDataset implements AutoCloseable {
    private final TestDatabase database;
    private final String source = Api.unique("planted");
    private final long id;
    private int generation;

    public PlantedDataset(Api api) {
        this(api, "MYSQL", "shop", "orders");
    }

    public PlantedDataset(Api api, String engine, String db, String table) {
        database = api.metadata();
        long sourceId = insert("""
                data_source SET name = ?, type = 'RDS', engine = ?, host = 'db.invalid', port = 1, user_name = '',
                sealed_password = '', tls = 'DISABLED', ca_cert = '', max_concurrency = 1, query_timeout_seconds = 1,
                catalog_name = '', db_name = '', include_db_list = '[]', exclude_db_list = '[]', is_active = FALSE,
                schedule_interval = '@daily', collect_samples = TRUE, last_scan_error = '', revision = 1,
                created_at = NOW(), updated_at = NOW()""", source, engine);
        id = insert("""
                dataset SET data_source_id = ?, dataset_name = ?, db_name = ?, table_name = ?, is_view = FALSE,
                is_missing = FALSE, column_list = '[]', masked_columns = '[]', schedule_interval = '@daily',
                time_zone = 'UTC', is_active = TRUE, revision = 1""", sourceId, name(), db, table);
    }

    public long id() {
        return id;
    }

    public String name() {
        return source + ".shop.orders";
    }

    public long check(String name, Dimension dimension, int weight) {
        long checkId = insert("""
                dataset_check SET dataset_id = ?, check_name = ?, check_yml = 'row_count > 2', weight = ?, owner = '',
                alert_list = '[]', dimension = ?, is_dimension_derived = FALSE, other_source_names = '[]',
                revision = 2, updated_at = NOW()""", id, name, weight, dimension.name());
        for (int revision = 1; revision <= 2; revision++) {
            insert("""
                    check_revision SET check_id = ?, revision = ?, check_name = ?, check_yml = ?, weight = 1,
                    owner = '', alert_list = '[]', dimension = 'ACCURACY', other_source_names = '[]', author = '',
                    created_at = NOW()""", checkId, revision, name, "row_count > " + revision);
        }
        return checkId;
    }

    /** A run of the check's first revision, with its task and its result. Returns the result's id. */
    public long result(long checkId, String date, Result.State state) {
        long runId = insert("""
                run SET dataset_id = ?, execution_date = ?, interval_end = execution_date, generation = ?,
                trigger_kind = 'MANUAL', created_at = NOW()""", id, date, ++generation);
        long taskId = insert("""
                task SET run_id = ?, dataset_id = ?, check_id = ?, check_revision = 1, execution_date = ?, weight = 3,
                owner = 'growth', state = ?, retry_number = 0, error = '', worker_name = 'w1'""", runId, id, checkId, date, state == Result.State.ERROR ? "FAILED" : "SUCCESS");
        database.execute("UPDATE result SET is_current = FALSE WHERE check_id = %d AND execution_date = '%s'"
                .formatted(checkId, date));
        return insert("""
                result SET task_id = ?, run_id = ?, dataset_id = ?, check_id = ?, execution_date = ?, segment = '',
                is_current = TRUE, weight = 3, dimension = 'ACCURACY', owner = 'growth', check_attribute = '> 1',
                alert_list = '["oncall"]', result_value = IF(? = 'ERROR', NULL, 0), unit = 'UNIT_UNSPECIFIED',
                state = ?, reason = '', alert_tag = 'NONE', awaits_monitor = FALSE, created_at = NOW()""", taskId, runId, id, checkId, date, state.name(), state.name());
    }

    /** Runs {@code INSERT INTO} and the rest, and returns the new id if the table has such. */
    public long insert(String tableAndValues, Object... values) {
        try (Connection connection = database.connect();
                PreparedStatement statement =
                        connection.prepareStatement("INSERT INTO " + tableAndValues, Statement.RETURN_GENERATED_KEYS)) {
            for (int index = 0; index < values.length; index++) {
                statement.setObject(index + 1, values[index]);
            }
            statement.executeUpdate();
            try (ResultSet keys = statement.getGeneratedKeys()) {
                return keys.next() ? keys.getLong(1) : 0;
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        database.execute("DELETE FROM data_source WHERE name = '" + source + "'");
    }
}
