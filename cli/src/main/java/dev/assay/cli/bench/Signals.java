package dev.assay.cli.bench;

import java.io.PrintWriter;

/** Cleans up after a benchmark that is interrupted. */
final class Signals {
    private Signals() {}

    static void closeOnExit(AutoCloseable resource, PrintWriter warnings) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try {
                resource.close();
            } catch (Exception e) {
                warnings.println("warning: could not clean up: " + e.getMessage());
            }
        }));
    }
}
