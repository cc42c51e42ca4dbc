package dev.assay.cli.bench;

import dev.assay.cli.CommandFailure;
import java.sql.SQLException;
import java.time.Duration;

/** Waits for a condition, but not for ever. */
final class Waiting {
    private static final Duration LIMIT = Duration.ofMinutes(5);

    private Waiting() {}

    static void until(String what, Duration pause, Condition condition) throws SQLException, InterruptedException {
        long start = System.nanoTime();
        while (!condition.holds()) {
            if (System.nanoTime() - start > LIMIT.toNanos()) {
                throw new CommandFailure("gave up waiting for " + what + " after " + LIMIT.toMinutes() + " minutes");
            }
            Thread.sleep(pause.toMillis());
        }
    }

    /** Something that comes true. */
    interface Condition {
        boolean holds() throws SQLException;
    }
}
