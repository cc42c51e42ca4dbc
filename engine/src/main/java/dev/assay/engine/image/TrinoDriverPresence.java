package dev.assay.engine.image;

import java.util.function.BooleanSupplier;

/** Whether the image has the driver. The master's does not. */
final class TrinoDriverPresence implements BooleanSupplier {
    @Override
    public boolean getAsBoolean() {
        return TrinoDriverPresence.class.getResource("/io/trino/jdbc/TrinoDriver.class") != null;
    }
}
