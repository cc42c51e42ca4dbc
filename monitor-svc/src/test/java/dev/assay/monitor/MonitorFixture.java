package dev.assay.monitor;

import dev.assay.metadata.catalog.DataSourceRow;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.channel.ChannelRow;
import dev.assay.metadata.check.CheckRow;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.result.ResultRow;
import dev.assay.metadata.run.RunRow;
import dev.assay.metadata.secret.Secrets;
import dev.assay.monitor.incident.Intake;
import dev.assay.monitor.send.Sender;
import dev.assay.testkit.Mailpit;
import dev.assay.testkit.SettableClock;
import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.WeComStandIn;
import dev.assay.v1.Channel;
import dev.assay.v1.DataSource;
import dev.assay.v1.Dimension;
import dev.assay.v1.Result;
import dev.assay.v1.Run;
import dev.assay.v1.Unit;
import io.quarkus.hibernate.reactive.panache.Panache;
import io.quarkus.test.common.QuarkusTestResource;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Inject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.jboss.logmanager.formatters.PatternFormatter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Stores results as a master's checkpoint does, and turns the monitor's loops by hand. Each test starts empty. */
@QuarkusTestResource(Servers.class)
public abstract class MonitorFixture {
    protected static final Duration PATIENCE = Duration.ofSeconds(60);
    /** The first of March begins in Shanghai. */
    protected static final Instant MARCH_1 = Instant.parse("2026-02-28T16:00:00Z");

    private static final AtomicLong TASK_IDS = new AtomicLong();

    @Inject
    protected Intake intake;

    @Inject
    protected Sender sender;

    @Inject
    protected SettableClock clock;

    @Inject
    protected Secrets secrets;

    @Inject
    Transactions transactions;

    protected TestDatabase database;
    protected Mailpit mailpit;
    protected WeComStandIn weCom;
    protected Receiver receiver;
    protected final List<String> log = new CopyOnWriteArrayList<>();

    private final Handler logReader = new Handler() {
        @Override
        public void publish(LogRecord line) {
            log.add(new PatternFormatter("%p %s%e").format(line));
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    };
    private DatasetRow dataset;

    @BeforeEach
    void startEmpty() {
        database.execute(
                "DELETE FROM data_source",
                "DELETE FROM incident",
                "DELETE FROM alert_rule",
                "DELETE FROM alert_group",
                "DELETE FROM silence",
                "DELETE FROM delivery",
                "DELETE FROM delivery_lane",
                "DELETE FROM send_window",
                "DELETE FROM channel");
        weCom = WeComStandIn.start(clock);
        receiver = new Receiver();
        Logger.getLogger("").addHandler(logReader);
        dataset = new DatasetRow();
        dataset.dataSourceId = source().id;
        dataset.datasetName = "rds_shop.shop.orders";
        dataset.timeZone = "Asia/Shanghai";
        store(List.of(dataset));
    }

    @AfterEach
    void stopReceivers() {
        Logger.getLogger("").removeHandler(logReader);
        weCom.close();
        receiver.close();
    }

    protected void channel(String name, Channel.Type type, Consumer<ChannelRow> settings) {
        ChannelRow channel = new ChannelRow();
        channel.name = name;
        channel.type = type;
        channel.sealedUrl = secrets.seal("");
        settings.accept(channel);
        store(List.of(channel));
    }

    protected void robot(String name, String key) {
        channel(name, Channel.Type.WECOM, channel -> channel.sealedUrl = secrets.seal(weCom.robotUrl(key)));
    }

    protected void webhook(String name, String target) {
        channel(name, Channel.Type.WEBHOOK, channel -> channel.sealedUrl = secrets.seal(receiver.url(target)));
    }

    protected CheckRow check(String name, String... alertList) {
        return store(List.of(newCheck(name, alertList))).get(0);
    }

    /** Their names are the prefix, a number and a full stop. */
    protected List<CheckRow> checks(int count, String prefix, String... alertList) {
        return store(IntStream.range(0, count)
                .mapToObj(index -> newCheck(prefix + index + ".", alertList))
                .toList());
    }

    /** A result of a task of its own, not yet stored. */
    protected ResultRow result(CheckRow check, Result.State state, int dayOfMarch) {
        ResultRow result = new ResultRow();
        result.taskId = TASK_IDS.incrementAndGet();
        result.datasetId = check.datasetId;
        result.checkId = check.id;
        result.executionDate = MARCH_1.plus(Duration.ofDays(dayOfMarch - 1L));
        result.runId = runOf(result).id;
        result.isCurrent = true;
        result.dimension = Dimension.COMPLETENESS;
        result.owner = check.owner;
        result.checkAttribute = "= 0";
        result.alertList = check.alertList;
        result.resultValue = state == Result.State.PASS ? 0.0 : 17.0;
        result.unit = Unit.UNIT_UNSPECIFIED;
        result.state = state;
        result.alertTag = Result.AlertTag.PENDING;
        result.awaitsMonitor = true;
        result.createdAt = clock.instant();
        return result;
    }

    private RunRow runOf(ResultRow result) {
        RunRow run = new RunRow();
        run.datasetId = result.datasetId;
        run.executionDate = result.executionDate;
        run.intervalEnd = result.executionDate.plus(Duration.ofDays(1));
        run.generation = Math.toIntExact(result.taskId);
        run.triggerKind = Run.Trigger.SCHEDULE;
        run.createdAt = clock.instant();
        return store(List.of(run)).get(0);
    }

    protected ResultRow report(CheckRow check, Result.State state, int dayOfMarch) {
        return store(List.of(result(check, state, dayOfMarch))).get(0);
    }

    protected List<ResultRow> reportAll(List<CheckRow> checks, Result.State state, int dayOfMarch) {
        return store(
                checks.stream().map(check -> result(check, state, dayOfMarch)).toList());
    }

    protected <T> List<T> store(List<T> rows) {
        inTransaction(() -> Panache.getSession().chain(session -> session.persistAll(rows.toArray())));
        return rows;
    }

    protected <T> T inTransaction(Supplier<Uni<T>> work) {
        return transactions.run(work).await().atMost(PATIENCE);
    }

    protected Uni<Void> pass() {
        return intake.runOnce().chain(sender::runOnce);
    }

    protected void runMonitor() {
        pass().await().atMost(PATIENCE);
    }

    protected void runMonitorAfter(Duration wait) {
        clock.advance(wait);
        runMonitor();
    }

    protected String tag(ResultRow result) {
        return database.column("SELECT alert_tag FROM result WHERE id = " + result.id)
                .get(0);
    }

    protected List<String> distinctTags() {
        return database.column("SELECT DISTINCT alert_tag FROM result");
    }

    protected String lastError(String channel) {
        return inTransaction(
                        () -> Sql.select(String.class, "select lastError from ChannelRow where name = ?1", channel))
                .get(0);
    }

    protected static String link(ResultRow result) {
        return "https://assay.example.com/results/" + result.id;
    }

    private CheckRow newCheck(String name, String... alertList) {
        CheckRow check = new CheckRow();
        check.datasetId = dataset.id;
        check.checkName = name;
        check.owner = "growth-team";
        check.alertList = List.of(alertList);
        check.dimension = Dimension.COMPLETENESS;
        check.updatedAt = clock.instant();
        return check;
    }

    private DataSourceRow source() {
        DataSourceRow source = new DataSourceRow();
        source.name = "rds_shop";
        source.type = DataSource.Type.RDS;
        source.engine = DataSource.Engine.MYSQL;
        source.tls = DataSource.Tls.PREFERRED;
        source.sealedPassword = secrets.seal("");
        source.createdAt = clock.instant();
        source.updatedAt = clock.instant();
        return store(List.of(source)).get(0);
    }
}
