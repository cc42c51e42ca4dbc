package dev.assay.master.schedule;

import java.time.Instant;

/** The time that a run is about. Its start is the run's {@code execution_date}, and the run fires at its end. */
public record Interval(Instant start, Instant end) {}
