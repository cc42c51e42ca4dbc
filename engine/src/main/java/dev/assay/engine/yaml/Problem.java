package dev.assay.engine.yaml;

import dev.assay.engine.check.Location;

/** Something wrong with a user's text, and where. */
public record Problem(Location location, String message) {
    @Override
    public String toString() {
        return location + ": " + message;
    }
}
