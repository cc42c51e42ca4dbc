package dev.assay.e2e.faults;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.stream.IntStream;

/**
 * Tables that are checked each minute, and the records that the audit reads. A run has a quick part and a slow one, so
 * that a fault finds it half done. The value of both is the time at which their query began, which tells under which
 * lease a result was made. A third check fails every other minute, so that incidents open and resolve all the time.
 */
final class Workload {
    static final int TABLES = 20;
    static final int CHECKS = 3;
    static final String POISON = "shop.shop.poison";

    private static final String SOURCE = """
            data_sources:
              - {name: shop, engine: mysql, host: 127.0.0.1, port: %d, user: %s, password: "%s", db_name: shop,
                 max_concurrency: 3}
            channels:
              - {name: hook, type: webhook, url: "%s"}
            datasets:
              - name: %s
                is_active: false
                checks:
                  - {name: endless, check_yml: "n > 0:\\n  n query: SELECT started FROM endless"}
            """;
    private static final String DATASET = """
              - name: shop.shop.t%1$d
                schedule_interval: "* * * * *"
                time_zone: UTC
                checks:
                  - name: flip
                    alert_list: [hook]
                    check_yml: |
                      flip = 0:
                        flip query: SELECT MOD(MINUTE(LEFT('${execution_date}', 19)) + %1$d, 2) FROM pace
                  - name: quick
                    check_yml: |
                      quick > 0:
                        quick query: SELECT started FROM quick WHERE '[t%1$d quick ${execution_date}]' <> ''
                  - name: slow
                    check_yml: |
                      slow > 0:
                        slow query: SELECT started FROM slow WHERE '[t%1$d slow ${execution_date}]' <> ''
            """;

    private final Cluster cluster;

    Workload(Cluster cluster) {
        this.cluster = cluster;
    }

    /** Returns the first minute that is due. */
    Instant start(Hook hook) throws IOException {
        prepareSource();
        keepJournal();
        Database source = cluster.source();
        String file = SOURCE.formatted(source.node().port(), Database.USER, source.password(), hook.url(), POISON)
                + IntStream.range(0, TABLES).mapToObj(DATASET::formatted).collect(joining());
        cluster.assay(
                "apply",
                "-f",
                Files.writeString(cluster.directory().resolve("assay.yml"), file)
                        .toString());
        // As after two minutes of downtime, so that there is work at once.
        Instant first = Instant.now().truncatedTo(ChronoUnit.MINUTES).minus(Duration.ofMinutes(2));
        String time = "TIMESTAMP '1970-01-01 00:00:00' + INTERVAL " + first.getEpochSecond() + " SECOND";
        cluster.metadata()
                .execute("UPDATE dataset SET next_interval_start = " + time + ", next_run_at = " + time
                        + " + INTERVAL 1 MINUTE WHERE dataset_name LIKE 'shop.shop.t%'");
        return first;
    }

    /** Makes the slow part quick, so that what is left ends soon. */
    void hurry() {
        cluster.source().execute("UPDATE pace SET seconds = 0");
    }

    /** Waits until no interval before {@code end} is left to queue, and lets no later one come due. */
    boolean stopSchedule(Instant end, Duration patience) {
        String endTime = "TIMESTAMP '1970-01-01 00:00:00' + INTERVAL " + end.getEpochSecond() + " SECOND";
        boolean isQueued =
                Host.await(patience, () -> cluster.metadata().count("dataset WHERE next_run_at <= " + endTime) == 0);
        cluster.metadata().execute("UPDATE dataset SET next_run_at = NULL");
        return isQueued;
    }

    private void prepareSource() {
        Database source = cluster.source();
        String now = "UNIX_TIMESTAMP(NOW(6))";
        source.execute(
                "CREATE TABLE pace (seconds INT)",
                "INSERT INTO pace VALUES (" + Cluster.LEASE.toSeconds() + ")",
                "CREATE VIEW quick AS SELECT " + now + " AS started",
                "CREATE VIEW slow AS SELECT " + now + " + SLEEP(seconds) AS started FROM pace",
                "CREATE VIEW endless AS SELECT " + now + " + SLEEP(600) AS started",
                "CREATE TABLE poison (id INT)",
                "SET GLOBAL log_output = 'TABLE'",
                "SET GLOBAL general_log = ON");
        source.execute(IntStream.range(0, TABLES)
                .mapToObj(table -> "CREATE TABLE t" + table + " (id INT)")
                .toArray(String[]::new));
    }

    /** Triggers note each lease and each result in the transaction that makes it, whatever the master believes. */
    private void keepJournal() {
        String note = "INSERT INTO journal (run_id, event, result_id, session, at)";
        String stamp = "CONNECTION_ID(), UNIX_TIMESTAMP(SYSDATE(6))";
        cluster.metadata()
                .execute(
                        "CREATE TABLE journal (id BIGINT AUTO_INCREMENT PRIMARY KEY, run_id BIGINT, event VARCHAR(16),"
                                + " result_id BIGINT, session BIGINT, at DECIMAL(17, 6), KEY (run_id), KEY (result_id))",
                        "CREATE TRIGGER note_lease AFTER UPDATE ON job FOR EACH ROW IF NEW.state <> OLD.state"
                                + " OR (NEW.state = 'LEASED' AND NEW.fencing_token <> OLD.fencing_token) THEN " + note
                                + " VALUES (NEW.run_id, NEW.state, NULL, " + stamp + "); END IF",
                        "CREATE TRIGGER note_result AFTER INSERT ON result FOR EACH ROW " + note
                                + " VALUES (NEW.run_id, 'RESULT', NEW.id, " + stamp + ")");
    }
}
