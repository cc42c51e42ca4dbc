package dev.assay.engine.history;

import java.time.Duration;

/** The earlier dates that a check reads: the newest {@code points} of them, and any within {@code reach} of its own. */
public record HistoryNeed(int points, Duration reach) {}
