package dev.assay.engine.scan;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How to get a metric's value: what to ask, and how to read the answers. */
record Measurement(
        List<Probe> probes, Reader reader, @Nullable FailingRows failingRows) {
    /** Gives null when there is nothing to measure. */
    @FunctionalInterface
    interface Reader {
        @Nullable
        Number read(Answers answers);
    }

    static Measurement of(Probe probe, @Nullable FailingRows failingRows) {
        return new Measurement(List.of(probe), answers -> answers.number(probe), failingRows);
    }

    /** A count that the catalog proves to be zero. No row is read, but a filter must still be one that could run. */
    static Measurement provenZero(Rows rows) {
        return rows.filter().isEmpty()
                ? new Measurement(List.of(), answers -> BigDecimal.ZERO, null)
                : of(rows.query("validation", "SELECT COUNT(*) " + rows.from(Sql.NEVER)), null);
    }

    /** Zero where this has no value. */
    Measurement orZero() {
        return new Measurement(
                probes, answers -> Objects.requireNonNullElse(reader.read(answers), BigDecimal.ZERO), failingRows);
    }

    /** This count, as a percentage of the rows. */
    Measurement percentOf(Rows rows) {
        Probe all = rows.count("");
        return new Measurement(
                Stream.concat(probes.stream(), Stream.of(all)).toList(),
                answers -> Numbers.percent(requireNonNull(reader.read(answers)).longValue(), answers.count(all)),
                failingRows);
    }
}
