package dev.assay.engine.sodacl;

import dev.assay.engine.yaml.YamlNode.Scalar;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The values that <code>${name}</code> stands for. A file's own {@code variables} section adds to them. */
public final class Variables {
    /** The variable that an age is measured from, unless its check names another. */
    public static final String NOW = "NOW";

    private static final String PARTITION_FILTER = "partition_filter";

    /** What an unknown variable does. */
    enum Unknown {
        IS_EMPTY,
        IS_AN_ERROR,
        STAYS
    }

    private final Map<String, String> environment;
    private final Map<String, String> given;
    private final Map<String, TimeValue> times;
    private final ZoneId zone;
    private final Unknown unknown;

    private Variables(
            Map<String, String> environment,
            Map<String, String> given,
            Map<String, TimeValue> times,
            ZoneId zone,
            Unknown unknown) {
        this.environment = Map.copyOf(environment);
        this.given = Map.copyOf(given);
        this.times = Collections.unmodifiableMap(new TreeMap<>(times));
        this.zone = zone;
        this.unknown = unknown;
    }

    /** For a scan on the user's own machine: the environment wins, and an unknown variable is empty text. */
    public static Variables forScan(Map<String, String> environment, Map<String, String> given, Instant now) {
        Map<String, TimeValue> times = Map.of(NOW, TimeValue.timestamp(now, ZoneOffset.UTC));
        return new Variables(environment, given, times, ZoneOffset.UTC, Unknown.IS_EMPTY);
    }

    /**
     * For a run in a service: nothing comes from the environment, and an unknown variable is an error. Times are spelled
     * {@code 2026-03-01 08:00:00}, and {@code ds} is {@code 2026-03-01}, all in the dataset's zone.
     *
     * @param executionDate the start of the data interval
     */
    public static Variables forRun(Instant executionDate, Instant intervalEnd, Instant now, ZoneId zone) {
        Map<String, TimeValue> times = Map.ofEntries(
                Map.entry("execution_date", TimeValue.timestamp(executionDate, zone)),
                Map.entry("ds", new TimeValue(executionDate.atZone(zone), TimeValue.DATE)),
                Map.entry("data_interval_start", TimeValue.timestamp(executionDate, zone)),
                Map.entry("data_interval_end", TimeValue.timestamp(intervalEnd, zone)),
                Map.entry(NOW, TimeValue.timestamp(now, zone)));
        return new Variables(Map.of(), Map.of(PARTITION_FILTER, "(1 = 1)"), times, zone, Unknown.IS_AN_ERROR);
    }

    /** A run's variables, with the SQL condition for its partition's rows as <code>${partition_filter}</code>. */
    public Variables withPartitionFilter(String condition) {
        return new Variables(environment, Map.of(PARTITION_FILTER, condition), times, zone, unknown);
    }

    /** Leaves every <code>${name}</code> as it stands, for a check that is edited and not run. */
    public static Variables verbatim() {
        return new Variables(Map.of(), Map.of(), Map.of(), ZoneOffset.UTC, Unknown.STAYS);
    }

    /** The same, with times spelled in another zone, in which those that have none are read too. */
    public Variables inZone(ZoneId other) {
        Map<String, TimeValue> moved = new TreeMap<>(times);
        moved.replaceAll((name, value) -> new TimeValue(value.time().withZoneSameInstant(other), value.format()));
        return new Variables(environment, given, moved, other, unknown);
    }

    /** Reads a time as a variable may spell it: ISO 8601 or near it, and UTC unless it has an offset. */
    public static Optional<Instant> parseTime(String text) {
        return TimeValue.parse(text, ZoneOffset.UTC).map(value -> value.time().toInstant());
    }

    /** Those of a made-up run, for a check that is read before it has one. */
    static Variables ofAnyRun() {
        Instant start = Instant.parse("2000-01-01T00:00:00Z");
        Instant end = start.plus(Duration.ofDays(1));
        return forRun(start, end, end, ZoneOffset.UTC);
    }

    /**
     * Fills in the variables of one value outside SodaCL, such as a password in a configuration file.
     *
     * @throws InvalidInput if one of them is not set
     */
    public String fill(Scalar value) {
        Variables strict = new Variables(environment, given, times, zone, Unknown.IS_AN_ERROR);
        return new Scope(strict, notice -> {}).fill(value).text();
    }

    Map<String, String> environment() {
        return environment;
    }

    Map<String, String> given() {
        return given;
    }

    Map<String, TimeValue> times() {
        return times;
    }

    ZoneId zone() {
        return zone;
    }

    Unknown unknown() {
        return unknown;
    }
}
