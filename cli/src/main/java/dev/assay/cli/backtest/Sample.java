package dev.assay.cli.backtest;

import java.time.ZonedDateTime;

/** One row of a series file. Its value is NaN where the file has none. */
record Sample(ZonedDateTime time, double value) {}
