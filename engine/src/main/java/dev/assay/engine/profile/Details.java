package dev.assay.engine.profile;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.check.Format;
import dev.assay.engine.dialect.ColumnKind;
import dev.assay.engine.dialect.Dialect;
import dev.assay.engine.source.Session;
import dev.assay.engine.source.SourceException;
import dev.assay.v1.ColumnProfile;
import dev.assay.v1.ValueCount;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/** The figures that depend on a column's summary, and take a statement each. */
record Details(Session session, RowSample sample, Summary summary) {
    static final int TOP_VALUES = 20;

    private static final int DAY_SECONDS = 86_400;
    private static final int RECENT_DAYS = 90;
    /** Where two fit, the first is the more telling. */
    private static final List<Format> FORMATS = List.of(
            Format.EMAIL,
            Format.UUID,
            Format.IPV4_ADDRESS,
            Format.IPV6_ADDRESS,
            Format.INTEGER,
            Format.DECIMAL,
            Format.DATE_ISO_8601,
            Format.TIME_24H,
            Format.PHONE_NUMBER);

    void addTo(ColumnProfile.Builder profile) {
        ColumnKind kind = summary.column().kind();
        try {
            if (summary.distinct() < summary.values() || summary.distinct() <= TOP_VALUES) {
                profile.addAllTopValues(topValues());
            }
            if (kind == ColumnKind.TEXT) {
                format().ifPresent(format -> profile.setFormat(format.text()));
            }
            Optional<BigDecimal> min = Values.number(summary.min());
            Optional<BigDecimal> max = Values.number(summary.max());
            if ((kind.isNumeric() || kind.isTemporal()) && min.isPresent() && max.isPresent()) {
                Bins.covering(min.get(), max.get(), kind).ifPresent(bins -> addHistogram(profile, bins));
                if (kind.isTemporal()) {
                    addActivity(profile, max.get());
                }
            }
        } catch (SourceException e) {
            // If the server cannot group this column's values, its summary still stands.
            if (e.kind() != SourceException.Kind.QUERY) {
                throw e;
            }
        }
    }

    private List<ValueCount> topValues() {
        // Among many values, one that occurs once is no more common than the rest: it is just someone's row.
        String sql =
                "SELECT v, COUNT(*) FROM %s WHERE v IS NOT NULL GROUP BY v HAVING COUNT(*) > %s ORDER BY 2 DESC, 1 LIMIT %s"
                        .formatted(sample.rows(item()), summary.distinct() > TOP_VALUES ? 1 : 0, TOP_VALUES);
        return session.query(
                sql,
                row -> ValueCount.newBuilder()
                        .setValue(Values.text(row.getString(1), summary.column().kind()))
                        .setCount(row.getLong(2))
                        .build());
    }

    // Patterns are slow, so the two values at hand rule out most formats before the sample is read for one.
    private Optional<Format> format() {
        Dialect dialect = session.dialect();
        String min = dialect.literal(requireNonNull(summary.min()));
        String max = dialect.literal(requireNonNull(summary.max()));
        String candidates = FORMATS.stream()
                .map(format -> dialect.hasFormat(min, format) + " AND " + dialect.hasFormat(max, format))
                .collect(joining(", ", "SELECT ", ""));
        List<Boolean> fits = session.query(candidates, row -> {
                    Boolean[] each = new Boolean[FORMATS.size()];
                    for (int place = 0; place < each.length; place++) {
                        each[place] = row.getBoolean(place + 1);
                    }
                    return List.of(each);
                })
                .get(0);
        return FORMATS.stream()
                .filter(format -> fits.get(FORMATS.indexOf(format)) && fitsAll(format))
                .findFirst();
    }

    private boolean fitsAll(Format format) {
        String sql = "SELECT COUNT(*) FROM %s WHERE NOT %s"
                .formatted(sample.rows(item()), session.dialect().hasFormat("v", format));
        return session.query(sql, row -> row.getLong(1)).get(0) == 0;
    }

    private void addHistogram(ColumnProfile.Builder profile, Bins bins) {
        long[] counts = new long[bins.count()];
        String sql = "SELECT %s, COUNT(*) FROM %s WHERE v IS NOT NULL GROUP BY 1"
                .formatted(bins.placeOf(session.dialect().asDouble("v")), sample.rows(item()));
        session.stream(sql, row -> {
            // A row written since the summary may lie outside.
            counts[(int) Math.max(0, Math.min(counts.length - 1, row.getDouble(1)))] += row.getLong(2);
            return true;
        });
        for (int place = 0; place < counts.length; place++) {
            profile.addHistogramBuilder()
                    .setLower(bins.edge(place))
                    .setUpper(bins.edge(place + 1))
                    .setCount(counts[place]);
        }
    }

    private void addActivity(ColumnProfile.Builder profile, BigDecimal newestSeconds) {
        long newest = newestSeconds.longValue();
        String sql = "SELECT DISTINCT FLOOR(%s / %s) FROM %s WHERE v BETWEEN %s AND %s ORDER BY 1"
                .formatted(
                        session.dialect().asDouble("v"),
                        DAY_SECONDS,
                        sample.newestRows(item()),
                        newest - (long) RECENT_DAYS * DAY_SECONDS,
                        newest + 1);
        List<Double> days = session.query(sql, row -> row.getDouble(1));
        int longest = 1;
        for (int place = 1; place < days.size(); place++) {
            longest = Math.max(longest, (int) (days.get(place) - days.get(place - 1)));
        }
        profile.setActiveDays(days.size()).setLongestGapDays(longest);
    }

    private String item() {
        return Values.sql(session.dialect(), summary.column()) + " AS v";
    }
}
