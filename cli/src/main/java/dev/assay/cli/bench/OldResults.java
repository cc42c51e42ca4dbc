package dev.assay.cli.bench;

import java.io.PrintWriter;
import java.sql.SQLException;

/**
 * Gives every check a past of daily runs, tasks and results, made by the server. The ids are negative, so that they
 * come before all others. They ascend by check and then by date, which lets every index grow at one place.
 */
final class OldResults {
    static final int MAX_DAYS = 10_000;
    private static final int ROWS_PER_STATEMENT = 100_000;
    private static final long FIRST_ID = -1_000_000_000_000L;

    private OldResults() {}

    /** Returns how many were loaded: at least {@code wanted}, unless that takes more than {@link #MAX_DAYS}. */
    static long load(BenchCatalog catalog, int wanted, PrintWriter progress) throws SQLException {
        long checks = catalog.number("SELECT COUNT(*) FROM dataset_check");
        long days = Math.min(MAX_DAYS, (wanted + checks - 1) / checks);
        String date = "UTC_DATE() - INTERVAL (%d - n) DAY".formatted(days + 3);
        String runId = "%d + c.dataset_id * %d + n".formatted(FIRST_ID, days);
        String id = "%d + c.id * %d + n".formatted(FIRST_ID, days);
        long lastDataset = catalog.number("SELECT MAX(id) FROM dataset");
        long step = Math.max(1, ROWS_PER_STATEMENT / days / 10);
        catalog.execute("SET foreign_key_checks = 0");
        for (long after = 0; after < lastDataset; after += step) {
            String slice = " c STRAIGHT_JOIN bench_number ON n < %d WHERE c.dataset_id > %d AND c.dataset_id <= %d"
                    .formatted(days, after, after + step);
            catalog.execute("""
                    INSERT INTO run (id, dataset_id, execution_date, interval_end, generation, trigger_kind, created_at)
                    SELECT %s, c.dataset_id, %s, %2$s + INTERVAL 1 DAY, 1, 'SCHEDULE', %2$s + INTERVAL 1 DAY
                    FROM (SELECT id AS dataset_id FROM dataset) %s""".formatted(runId, date, slice));
            catalog.execute("""
                    INSERT INTO task (id, run_id, dataset_id, check_id, check_revision, execution_date, weight, owner,
                      state, retry_number, start_date, end_date, error, worker_name)
                    SELECT %s, %s, c.dataset_id, c.id, 1, %s, 1, c.owner, 'SUCCESS', 0, %3$s, %3$s, '', 'worker-1'
                    FROM dataset_check %s""".formatted(id, runId, date, slice));
            catalog.execute("""
                    INSERT INTO result (id, task_id, run_id, dataset_id, check_id, execution_date, segment, is_current,
                      weight, dimension, owner, check_attribute, alert_list, result_value, unit, state, reason,
                      alert_tag, awaits_monitor, created_at)
                    SELECT %s, %1$s, %s, c.dataset_id, c.id, %s, '', TRUE, 1, c.dimension, c.owner, '= 0', '[]', 0,
                      'UNIT_UNSPECIFIED', 'PASS', '', 'NONE', FALSE, %3$s
                    FROM dataset_check %s""".formatted(id, runId, date, slice));
            if ((after + step) * 10 / lastDataset > after * 10 / lastDataset) {
                progress.println("Loading old results: " + Math.min(100, (after + step) * 100 / lastDataset) + "%");
            }
        }
        catalog.execute("SET foreign_key_checks = 1");
        return checks * days;
    }
}
