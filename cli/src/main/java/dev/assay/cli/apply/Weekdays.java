package dev.assay.cli.apply;

import dev.assay.engine.yaml.Hints;
import dev.assay.engine.yaml.YamlNode;
import dev.assay.v1.Partitioning;
import java.time.DayOfWeek;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Reads a list of days of the week, each in full or as its first three letters or more. */
final class Weekdays {
    private static final int SHORTEST = 3;

    private Weekdays() {}

    static List<Partitioning.Weekday> read(YamlNode list) {
        return list.asList("'empty_weekdays'").stream().map(Weekdays::day).toList();
    }

    private static Partitioning.Weekday day(YamlNode item) {
        String typed = item.asScalar("An item of 'empty_weekdays'").text();
        String start = typed.strip().toUpperCase(Locale.ROOT);
        return Stream.of(DayOfWeek.values())
                .filter(day -> start.length() >= SHORTEST && day.name().startsWith(start))
                .map(day -> Partitioning.Weekday.valueOf(day.name()))
                .findFirst()
                .orElseThrow(
                        () -> item.error(Hints.quote(typed) + " is not a day of the week, such as saturday or sat"));
    }
}
