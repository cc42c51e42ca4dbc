package dev.assay.engine.scan;

import dev.assay.engine.catalog.Column;
import dev.assay.engine.check.Metric;
import dev.assay.engine.check.Threshold;
import dev.assay.engine.check.Verdict;
import dev.assay.engine.dialect.ColumnKind;
import dev.assay.engine.partition.PartitionScope;
import dev.assay.v1.ResultDetail;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Plans freshness checks. The server finds the newest value, and the age is worked out here. */
final class Ages {
    // The year 1000000, well inside what an Instant holds.
    private static final double MAX_SECONDS = 3e13;

    private Ages() {}

    static Evaluation of(Metric.Age check, Threshold threshold, Rows rows) {
        Column column = rows.table().column(check.column());
        if (!column.kind().isTemporal()) {
            throw BrokenCheck.because("freshness needs a date or a timestamp, but the column %s is of type %s"
                    .formatted(column.name(), column.type()));
        }
        String newest = rows.aggregate("MAX", rows.table().sql(column), "", Probe.Merge.MAX)
                .sql();
        Probe probe = rows.item(rows.dialect().epochSeconds(newest, column.kind()), Probe.Merge.MAX);
        PartitionScope partition = PartitionRows.fitting(rows.table());
        ZoneId zone = partition != null && column.kind() == ColumnKind.TIMESTAMP
                ? partition.layout().columnZone()
                : check.zone();
        return Evaluation.single(List.of(probe), answers -> {
            Finding finding = judge(check, threshold, column, zone, answers.number(probe));
            boolean isFault = threshold.needsHistory() && finding.measurement() == null;
            return isFault ? finding.awaitingHistory(dev.assay.v1.Measurement.newBuilder()) : finding;
        });
    }

    private static Finding judge(
            Metric.Age check, Threshold threshold, Column column, ZoneId zone, @Nullable Number seconds) {
        Map<String, Object> diagnostics = new LinkedHashMap<>();
        diagnostics.put("nowTimestampUtc", check.now().toString());
        if (seconds == null) {
            return Finding.of(Verdict.FAIL, 0.0, "No row has a time in " + column.name(), diagnostics);
        }
        if (!(seconds instanceof BigDecimal exact) || Math.abs(exact.doubleValue()) > MAX_SECONDS) {
            return Finding.of(Verdict.FAIL, null, "The newest time in " + column.name() + " is infinite", diagnostics);
        }
        Instant newest = newest(exact, column.kind(), zone);
        diagnostics.put("maxColumnTimestampUtc", newest.toString());
        double millis = (double) Duration.between(newest, check.now()).toMillis();
        return Finding.judge(millis, threshold).adding("", diagnostics, ResultDetail.getDefaultInstance());
    }

    private static Instant newest(BigDecimal seconds, ColumnKind kind, ZoneId zone) {
        long nanos = seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue();
        Instant instant = Instant.ofEpochSecond(seconds.longValue(), nanos);
        if (kind == ColumnKind.INSTANT) {
            return instant;
        }
        LocalDateTime local = LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
        // A date stands for the last microsecond of its day.
        return (kind == ColumnKind.DATE ? local.plusDays(1).minusNanos(1000) : local)
                .atZone(zone)
                .toInstant();
    }
}
