package dev.assay.cli.scan;

import java.io.PrintWriter;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What a scan has to say besides its verdicts. */
final class Log {
    /** How grave an entry is. Any error makes the exit code 3. */
    enum Level {
        INFO,
        WARNING,
        ERROR
    }

    /** One message. */
    record Line(Level level, String message, Instant time) {}

    private final Clock clock;
    private final List<Line> lines = new ArrayList<>();

    Log(Clock clock) {
        this.clock = clock;
    }

    void error(Object message) {
        lines.add(new Line(Level.ERROR, message.toString(), clock.instant()));
    }

    void warn(Object message) {
        lines.add(new Line(Level.WARNING, message.toString(), clock.instant()));
    }

    List<Line> lines() {
        return List.copyOf(lines);
    }

    boolean hasErrors() {
        return lines.stream().anyMatch(line -> line.level() == Level.ERROR);
    }

    void print(PrintWriter err) {
        for (Line line : lines) {
            err.println(line.level().name().toLowerCase(Locale.ROOT) + ": " + TextLayout.oneLine(line.message()));
        }
    }
}
