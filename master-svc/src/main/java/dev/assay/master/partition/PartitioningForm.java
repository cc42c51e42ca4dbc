package dev.assay.master.partition;

import dev.assay.engine.dialect.ColumnKind;
import dev.assay.engine.partition.Grid;
import dev.assay.engine.partition.Layout;
import dev.assay.engine.partition.PartitionMessages;
import dev.assay.engine.yaml.Hints;
import dev.assay.master.catalog.Datasets;
import dev.assay.master.rpc.Problems;
import dev.assay.master.run.RunDates;
import dev.assay.master.schedule.Schedule;
import dev.assay.metadata.catalog.DatasetRow;
import dev.assay.metadata.channel.ChannelStore;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.partition.PartitionStore;
import dev.assay.v1.Channel;
import dev.assay.v1.Column;
import dev.assay.v1.Dataset;
import dev.assay.v1.Partitioning;
import dev.assay.v1.Problem;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Checks a dataset's partitioning as a user gave it, fills in its defaults, and stores it. */
@ApplicationScoped
public class PartitioningForm {
    static final int MAX_LOOKBACK = 5000;

    private static final String FIELD = "partitioning";
    private static final int DEFAULT_LOOKBACK = 14;
    private static final int MAX_NAME = 255;
    private static final int MAX_FORMAT = 64;
    private static final int MAX_EMPTY_DATES = 2000;
    private static final Duration MAX_LATENESS = Duration.ofDays(366);
    // The smaller integers cannot hold 20260301.
    private static final Pattern INTEGER = Pattern.compile("(?i)(big|large)?int(eger|4|8)?\\b.*");

    private final ChannelStore channels;
    private final PartitionStore partitions;

    PartitioningForm(ChannelStore channels, PartitionStore partitions) {
        this.channels = channels;
        this.partitions = partitions;
    }

    /** Empty if none is given. On bad input it adds to {@code problems}. */
    public Uni<Optional<Partitioning>> checked(DatasetRow dataset, Dataset given, Problems problems) {
        if (!given.hasPartitioning()) {
            return Uni.createFrom().item(Optional.empty());
        }
        Problems here = problems.at(FIELD);
        Partitioning partitioning = checked(dataset, given.getPartitioning(), here);
        return checkChannel(partitioning.getReprocessChannel(), here).replaceWith(Optional.of(partitioning));
    }

    /** Call it before the dataset gets its new time zone. What is known of partitions that are now cut otherwise goes. */
    public Uni<Void> store(DatasetRow dataset, Optional<Partitioning> partitioning, String zone) {
        boolean isRecut = dataset.partitioning != null
                && !(dataset.timeZone.equals(zone)
                        && dataset.readPartitioning()
                                .map(PartitioningForm::cut)
                                .equals(partitioning.map(PartitioningForm::cut)));
        dataset.partitioning = partitioning.map(Partitioning::toByteArray).orElse(null);
        dataset.reprocessChannel =
                partitioning.map(Partitioning::getReprocessChannel).orElse("");
        return isRecut ? partitions.forget(dataset.id) : Steps.done();
    }

    private static List<Object> cut(Partitioning partitioning) {
        return List.of(
                partitioning.getColumn(),
                partitioning.getGrain(),
                partitioning.getFormat(),
                partitioning.getColumnTimeZone(),
                partitioning.getUpdatedAtColumn());
    }

    private static Partitioning checked(DatasetRow dataset, Partitioning given, Problems problems) {
        Partitioning.Builder partitioning = given.toBuilder()
                .setFormat(given.getFormat().strip())
                .setLookback(given.getLookback() == 0 ? DEFAULT_LOOKBACK : given.getLookback())
                .setReprocessChannel(given.getReprocessChannel().strip());
        if (given.getGrainValue() == 0) {
            partitioning.setGrain(Partitioning.Grain.DAY);
        } else if (given.getGrain() == Partitioning.Grain.UNRECOGNIZED) {
            problems.add("grain", Problem.Reason.INVALID, "must be day or hour");
        }
        if (problems.required("column", given.getColumn(), MAX_NAME)
                && problems.maxLength("format", given.getFormat(), MAX_FORMAT)) {
            find(dataset, "column", given.getColumn(), problems).ifPresent(column -> {
                partitioning.setColumn(column.getName());
                Grid.Grain grain =
                        PartitionMessages.grid(partitioning.build(), "").grain();
                Layout.misfit(kind(column), grain, partitioning.getFormat())
                        .ifPresent(why -> refuse("column", column, why, problems));
            });
        }
        partitioning.clearUpdatedAtColumn();
        if (!given.getUpdatedAtColumn().isBlank()) {
            find(dataset, "updated_at_column", given.getUpdatedAtColumn(), problems)
                    .ifPresent(column -> {
                        partitioning.setUpdatedAtColumn(column.getName());
                        if (!kind(column).isTemporal()) {
                            refuse("updated_at_column", column, "is not a date or a timestamp", problems);
                        }
                    });
        }
        problems.range("lookback", partitioning.getLookback(), 1, MAX_LOOKBACK);
        long lateness = given.getAllowedLateness().getSeconds();
        if (lateness < 0 || lateness > MAX_LATENESS.toSeconds()) {
            problems.add("allowed_lateness", Problem.Reason.INVALID, "must be from 0 to 366 days");
        }
        partitioning.setColumnTimeZone(zone(given.getColumnTimeZone(), problems));
        if (given.getEmptyWeekdaysValueList().stream().anyMatch(day -> day < 1 || day > DayOfWeek.SUNDAY.getValue())) {
            problems.add("empty_weekdays", Problem.Reason.INVALID, "holds an unknown day");
        }
        return partitioning
                .clearEmptyWeekdays()
                .addAllEmptyWeekdaysValue(new TreeSet<>(given.getEmptyWeekdaysValueList()))
                .clearEmptyDates()
                .addAllEmptyDates(dates(given.getEmptyDatesList(), problems))
                .build();
    }

    private static Optional<Column> find(DatasetRow dataset, String field, String typed, Problems problems) {
        Optional<Column> found = Stream.<Predicate<String>>of(typed::equals, typed.strip()::equalsIgnoreCase)
                .flatMap(matches -> dataset.columnList.stream().filter(column -> matches.test(column.getName())))
                .findFirst();
        if (found.isEmpty()) {
            problems.add(field, Problem.Reason.UNKNOWN_COLUMN, Datasets.noSuchColumn(dataset, typed), "name", typed);
        }
        return found;
    }

    private static void refuse(String field, Column column, String why, Problems problems) {
        problems.add(
                field,
                Problem.Reason.INVALID,
                Hints.quote(column.getName()) + " (" + column.getDataType() + ") " + why);
    }

    private static ColumnKind kind(Column column) {
        return switch (column.getKind()) {
            case NUMBER -> INTEGER.matcher(column.getDataType()).matches() ? ColumnKind.INTEGER : ColumnKind.OTHER;
            case TEXT -> ColumnKind.TEXT;
            case DATE -> ColumnKind.DATE;
            case TIMESTAMP -> ColumnKind.TIMESTAMP;
            case BOOLEAN, OTHER, KIND_UNSPECIFIED, UNRECOGNIZED -> ColumnKind.OTHER;
        };
    }

    private static String zone(String typed, Problems problems) {
        Problems found = new Problems();
        String zone = typed.isBlank() ? "" : Schedule.checkedZone(typed, found);
        found.list()
                .forEach(problem -> problems.add(
                        problem.toBuilder().setField("column_time_zone").build()));
        return zone;
    }

    private static Set<String> dates(List<String> typed, Problems problems) {
        Set<String> dates = new TreeSet<>();
        if (problems.maxCount("empty_dates", typed, MAX_EMPTY_DATES)) {
            for (int index = 0; index < typed.size(); index++) {
                Optional<LocalDate> day = RunDates.day(typed.get(index));
                day.ifPresent(date -> dates.add(date.toString()));
                if (day.isEmpty()) {
                    problems.add(
                            "empty_dates[" + index + "]",
                            Problem.Reason.INVALID_DATE,
                            Hints.quote(typed.get(index)) + " is not a date: write the year first, as in 2026-10-01");
                }
            }
        }
        return dates;
    }

    private Uni<?> checkChannel(String name, Problems problems) {
        String field = "reprocess_channel";
        if (name.isEmpty()) {
            return Steps.done();
        }
        return channels.find(name).invoke(channel -> {
            if (channel.isEmpty()) {
                problems.add(
                        field,
                        Problem.Reason.UNKNOWN_CHANNEL,
                        "there is no channel " + Hints.quote(name),
                        "name",
                        name);
            } else if (channel.get().type != Channel.Type.WEBHOOK) {
                problems.add(field, Problem.Reason.INVALID, Hints.quote(name) + " is not a webhook channel");
            }
        });
    }
}
