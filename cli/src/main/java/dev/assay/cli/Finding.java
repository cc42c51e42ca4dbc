package dev.assay.cli;

import java.util.Locale;

/** One line of {@code assay doctor}. The text of anything but {@code OK} gives the remedy. */
public record Finding(State state, String topic, String text) {
    public enum State {
        OK,
        /** Absent, but not needed for what was asked. */
        NOTE,
        MISSING
    }

    public static Finding ok(String topic, String text) {
        return new Finding(State.OK, topic, text);
    }

    public static Finding note(String topic, String text) {
        return new Finding(State.NOTE, topic, text);
    }

    public static Finding missing(String topic, String text) {
        return new Finding(State.MISSING, topic, text);
    }

    /** Reads a line that {@code bin/assay} wrote in the form of {@link #line()}. */
    public static Finding parse(String line) {
        String[] parts = line.split(" +", 3);
        return new Finding(State.valueOf(parts[0].toUpperCase(Locale.ROOT)), parts[1], parts[2]);
    }

    public Finding unneeded() {
        return state == State.MISSING ? note(topic, "Only 'assay up' needs this: " + text) : this;
    }

    public String line() {
        return "%-8s %-10s %s".formatted(state.name().toLowerCase(Locale.ROOT), topic, text);
    }
}
