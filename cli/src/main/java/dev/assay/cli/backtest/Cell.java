package dev.assay.cli.backtest;

import dev.assay.engine.check.Location;
import dev.assay.engine.yaml.InvalidInput;

/** One field of a CSV file, without its quotes and the spaces around it. */
record Cell(String text, String file, int line, int column) {
    private static final int MAX_QUOTED = 40;

    /** A refusal that quotes this cell, followed by {@code cause}. */
    InvalidInput refusal(String cause) {
        String quoted = text.length() > MAX_QUOTED ? text.substring(0, MAX_QUOTED) + "…" : text;
        return new InvalidInput(location(), "'" + quoted + "' " + cause);
    }

    Location location() {
        return new Location(file, line, column);
    }
}
