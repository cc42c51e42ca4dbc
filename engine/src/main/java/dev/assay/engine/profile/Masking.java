package dev.assay.engine.profile;

import dev.assay.v1.ColumnProfile;
import dev.assay.v1.Profile;
import java.util.Collection;

/** Keeps the values of masked columns out of a profile. */
public final class Masking {
    private Masking() {}

    /** The profile with nothing but counts for these columns, which are named in any letter case. */
    public static Profile apply(Profile profile, Collection<String> maskedColumns) {
        Profile.Builder masked = profile.toBuilder().clearColumns();
        for (ColumnProfile column : profile.getColumnsList()) {
            masked.addColumns(covers(maskedColumns, column.getColumn().getName()) ? countsOf(column) : column);
        }
        return masked.build();
    }

    static boolean covers(Collection<String> maskedColumns, String column) {
        return maskedColumns.stream().anyMatch(column::equalsIgnoreCase);
    }

    // Copies what is safe rather than clearing what is not, so that a new field is hidden until it is listed.
    private static ColumnProfile countsOf(ColumnProfile column) {
        return ColumnProfile.newBuilder()
                .setColumn(column.getColumn())
                .setIsMasked(true)
                .setIsKey(column.getIsKey())
                .setNullCount(column.getNullCount())
                .setEmptyCount(column.getEmptyCount())
                .setDistinctCount(column.getDistinctCount())
                .build();
    }
}
