package dev.assay.engine.profile;

import dev.assay.engine.catalog.Column;
import dev.assay.engine.dialect.ColumnKind;
import dev.assay.v1.ColumnProfile;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * What one pass over the sample says of a column. Values are as the server gave them for {@link Values#sql}.
 *
 * @param values how many rows are not NULL
 * @param min null if there are no values, or none may be shown
 */
record Summary(
        Column column,
        long rows,
        long values,
        long distinct,
        long empty,
        @Nullable String min,
        @Nullable String max,
        @Nullable String mean) {
    ColumnProfile.Builder toProfile() {
        ColumnProfile.Builder profile = ColumnProfile.newBuilder()
                .setColumn(Columns.describe(column))
                .setNullCount(rows - values)
                .setDistinctCount(distinct)
                .setEmptyCount(empty);
        // The order of a JSON document's text, or of an array's, means nothing.
        if (min != null && max != null && column.kind() != ColumnKind.OTHER) {
            profile.setMin(Values.text(min, column.kind())).setMax(Values.text(max, column.kind()));
        }
        Values.number(mean)
                .map(BigDecimal::doubleValue)
                .filter(Double::isFinite)
                .ifPresent(profile::setMean);
        return profile;
    }
}
