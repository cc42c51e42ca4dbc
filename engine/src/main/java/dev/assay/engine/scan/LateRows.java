package dev.assay.engine.scan;

import com.google.protobuf.Timestamp;
import dev.assay.engine.check.Identifier;
import dev.assay.engine.check.Metric;
import dev.assay.engine.dialect.Dialect;
import dev.assay.engine.partition.Grid;
import dev.assay.engine.partition.PartitionScope;
import dev.assay.engine.scan.Probe.Merge;
import dev.assay.engine.source.SourceException;
import dev.assay.v1.Arrivals;
import dev.assay.v1.ResultDetail;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans a lateness metric, and the watermark and heat map that come with it. */
final class LateRows {
    private static final int MAX_CELLS = 1000;
    // The years 1 to 9999, with a day to spare for the zone. PostgreSQL has times before them, down to -infinity.
    private static final long FIRST_SECOND = -62_135_510_400L;

    private final Metric.Lateness metric;
    private final Rows rows;
    private final LateDataOptions options;
    private final @Nullable PartitionScope partition;
    private final TimeColumn event;
    private final TimeColumn arrival;
    private final @Nullable Duration allowed;
    private final String present;
    private final boolean hourly;

    LateRows(Metric.Lateness metric, Rows rows) {
        Target target = rows.table().target();
        this.metric = metric;
        this.rows = rows;
        this.options = target.options().lateData();
        this.partition = PartitionRows.fitting(rows.table());
        this.event = TimeColumn.of(metric.eventTime(), rows.table(), partition);
        this.arrival = TimeColumn.of(metric.arrivalTime(), rows.table(), partition);
        this.allowed = metric.allowed() == null ? options.allowedLateness() : metric.allowed();
        this.present = Sql.and(event.isPresent(), arrival.isPresent());
        this.hourly = partition != null && partition.layout().grid().grain() == Grid.Grain.HOUR;
    }

    Measurement measurement() {
        BigDecimal fraction = metric.fraction();
        if (fraction != null) {
            String lateness = "GREATEST(" + millis() + ", 0)";
            Measurement percentile = Measurements.percentile(rows, lateness, millis(), present, fraction);
            return new Measurement(
                    percentile.probes(), percentile.reader(), allowed == null ? null : rows.failing(late()));
        }
        if (allowed == null) {
            throw BrokenCheck.because(
                    metric.name()
                            + " needs to know how late is too late. Add 'allowed_lateness: 2h' or the like under the check, or to the dataset's partitioning");
        }
        Measurement count = Measurement.of(rows.count(late()), rows.failing(late()));
        return metric.percent() ? count.percentOf(rows) : count;
    }

    /** Adds what is known of the arrivals to a check on this metric. All but the heat map shares the table's scan. */
    Evaluation withArrivals(Evaluation check) {
        String usable = Sql.and(event.isPast(), arrival.isPast());
        Probe all = rows.count("");
        Probe timed = rows.count(present);
        Probe past = rows.count(usable);
        // The watermark and the cells are values of the columns, so they are not asked of a masked one.
        Probe newest = isMasked(metric.eventTime()) ? null : rows.aggregate("MAX", event.seconds(), usable, Merge.MAX);
        Probe cells = options.heatMap() && metric.columns().stream().noneMatch(this::isMasked) ? heatMap(usable) : null;
        List<Probe> probes = Stream.of(
                        check.probes().stream(),
                        Stream.of(all, timed, past),
                        Stream.ofNullable(newest),
                        Stream.ofNullable(cells))
                .flatMap(Function.identity())
                .distinct()
                .toList();
        Function<Answers, List<Finding>> judge = answers -> {
            Arrivals.Builder arrivals = Arrivals.newBuilder()
                    .setRowCount(answers.count(all))
                    .setNullTimeCount(answers.count(all) - answers.count(timed))
                    .setFutureTimeCount(answers.count(timed) - answers.count(past))
                    .setIsHourly(hourly)
                    .setIsPartition(partition != null);
            Map<String, Object> diagnostics = new LinkedHashMap<>();
            diagnostics.put("nullTimeCount", arrivals.getNullTimeCount());
            diagnostics.put("futureTimeCount", arrivals.getFutureTimeCount());
            if (newest != null
                    && answers.number(newest) instanceof BigDecimal seconds
                    && seconds.doubleValue() >= (double) FIRST_SECOND) {
                arrivals.setWatermark(timestamp(event.instant(seconds)));
                diagnostics.put("watermark", event.instant(seconds).toString());
            }
            String trouble = cells == null ? "" : addCells(answers, cells, arrivals);
            ResultDetail detail =
                    ResultDetail.newBuilder().setArrivals(arrivals).build();
            return check.judge().apply(answers).stream()
                    .map(finding -> finding.adding(oddTimes(arrivals), diagnostics, detail)
                            .adding(trouble, Map.of(), ResultDetail.getDefaultInstance()))
                    .toList();
        };
        return new Evaluation(probes, judge, check.failingRows());
    }

    private boolean isMasked(Identifier column) {
        String name = rows.table().column(column).name();
        return rows.table().target().options().maskedColumns().stream().anyMatch(name::equalsIgnoreCase);
    }

    // A date or a partition gives a row the benefit of the doubt: the end of its event, and the start of its arrival.
    private String millis() {
        return "ROUND((" + arrival.start() + " - " + event.end() + ") * "
                + rows.dialect().asDouble("1000") + ")";
    }

    private String late() {
        return allowed == null ? Sql.NEVER : millis() + " > " + allowed.toMillis();
    }

    private Probe heatMap(String usable) {
        Dialect dialect = rows.dialect();
        String finite = Sql.and(event.seconds() + " >= " + FIRST_SECOND, arrival.seconds() + " >= " + FIRST_SECOND);
        String sql = """
                SELECT arrived, happened, COUNT(*), SUM(is_late)
                FROM (SELECT %s AS arrived, %s AS happened, CASE WHEN %s THEN 1 ELSE 0 END AS is_late
                %s) assay_arrivals
                GROUP BY arrived, happened
                ORDER BY arrived DESC, happened DESC
                LIMIT %s""".formatted(
                        arrival.bucket(hourly, dialect),
                        event.bucket(hourly, dialect),
                        late(),
                        rows.from(Sql.and(usable, finite)),
                        MAX_CELLS + 1);
        return new Probe.Query(
                rows.table().target(),
                "heat map",
                rows.table().table().name(),
                sql,
                Probe.Shape.OPTIONAL_ROWS,
                MAX_CELLS + 2);
    }

    /** Returns why there are no cells, or empty text. */
    private String addCells(Answers answers, Probe cells, Arrivals.Builder arrivals) {
        Answers.Grid grid;
        try {
            grid = answers.grid(cells);
        } catch (SourceException e) {
            if (e.isRetryable() || e.kind() == SourceException.Kind.CANCELED) {
                throw e;
            }
            return "The heat map could not be read: " + e.getMessage();
        }
        grid.rows().stream()
                .limit(MAX_CELLS)
                .forEach(row -> arrivals.addCells(Arrivals.Cell.newBuilder()
                        .setArrivalTime(timestamp(arrival.bucketStart(whole(row.get(0)), hourly)))
                        .setEventTime(timestamp(event.bucketStart(whole(row.get(1)), hourly)))
                        .setRowCount(whole(row.get(2)))
                        .setLateCount(whole(row.get(3)))));
        arrivals.setIsTruncated(grid.rows().size() > MAX_CELLS);
        return "";
    }

    private static String oddTimes(Arrivals.Builder arrivals) {
        return arrivals.getNullTimeCount() + arrivals.getFutureTimeCount() == 0
                ? ""
                : "Rows with a NULL time: %s; with a time in the future: %s"
                        .formatted(arrivals.getNullTimeCount(), arrivals.getFutureTimeCount());
    }

    private static long whole(@Nullable String text) {
        return Objects.requireNonNull(Numbers.parse(text)).longValue();
    }

    private static Timestamp timestamp(Instant time) {
        return Timestamp.newBuilder()
                .setSeconds(time.getEpochSecond())
                .setNanos(time.getNano())
                .build();
    }
}
