package dev.assay.worker;

import com.google.protobuf.Timestamp;
import com.google.protobuf.util.Timestamps;
import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import dev.assay.v1.CheckJob;
import dev.assay.v1.DataSource;
import dev.assay.v1.Dataset;
import dev.assay.v1.Job;
import java.time.Instant;

/** A small table on a real server, and jobs about it. */
public final class Shop implements AutoCloseable {
    public final TestDatabase database;

    private final TestServer server;

    public Shop(TestServer server) {
        this.server = server;
        this.database = server.createDatabase();
        database.execute(
                "CREATE TABLE orders (id INT PRIMARY KEY, 邮箱 VARCHAR(40), city VARCHAR(20), amount INT, day DATE)",
                """
                INSERT INTO orders VALUES (1, 'a@example.com', '上海', 10, '2026-03-01'), (2, NULL, '上海', 20, '2026-03-02'),
                  (3, 'c@example.com', 'Berlin', -5, '2026-03-02'), (4, 'd@example.com', NULL, 40, '2026-03-02')""");
    }

    public String db() {
        return isMySql() ? database.name() : "public";
    }

    public DataSource.Builder source() {
        return DataSource.newBuilder()
                .setName("shop")
                .setEngine(isMySql() ? DataSource.Engine.MYSQL : DataSource.Engine.POSTGRES)
                .setHost(server.host())
                .setPort(server.port())
                .setUser(server.user())
                .setPassword(server.password())
                .setCatalog(isMySql() ? "" : database.name());
    }

    public Dataset.Builder orders() {
        return Dataset.newBuilder().setDbName(db()).setTableName("orders").setTimeZone("Asia/Shanghai");
    }

    /** For 2 March 2026 in Shanghai. Tasks are numbered from 1. */
    public CheckJob.Builder checks(String... texts) {
        CheckJob.Builder job = CheckJob.newBuilder()
                .setDataset(orders())
                .setExecutionDate(time("2026-03-01T16:00:00Z"))
                .setDataIntervalEnd(time("2026-03-02T16:00:00Z"))
                .setNow(time("2026-03-02T16:00:00Z"));
        for (String text : texts) {
            int id = job.getTasksCount() + 1;
            job.addTasksBuilder().setTaskId(id).setCheckName("check " + id).setCheckYml(text);
        }
        return job;
    }

    public Job.Builder job() {
        return Job.newBuilder().setDataSource(source());
    }

    public Job.Builder run(String... texts) {
        return job().setRunChecks(checks(texts));
    }

    /** A check whose query takes this long. */
    public String slowCheck(double seconds) {
        String sleep =
                isMySql() ? "SLEEP(" + seconds + ") FROM orders WHERE id = 1" : "0 FROM pg_sleep(" + seconds + ")";
        return "waited = 0:\n  waited query: SELECT " + sleep;
    }

    public boolean isSlowCheckRunning() {
        String sessions = isMySql()
                ? "information_schema.processlist WHERE db = DATABASE() AND id <> CONNECTION_ID() AND info"
                : "pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid() AND state = 'active' AND query";
        return database.number("SELECT COUNT(*) FROM " + sessions + (isMySql() ? " LIKE" : " ILIKE") + " '%sleep(%'")
                > 0;
    }

    @Override
    public void close() {
        database.close();
    }

    private boolean isMySql() {
        return server == TestServer.MYSQL;
    }

    private static Timestamp time(String text) {
        return Timestamps.fromMillis(Instant.parse(text).toEpochMilli());
    }
}
