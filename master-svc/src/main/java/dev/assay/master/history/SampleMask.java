package dev.assay.master.history;

import static dev.assay.engine.scan.Sample.MASK;

import dev.assay.v1.ResultDetail;
import dev.assay.v1.SampleRow;
import java.util.List;

/** Masks a stored sample as it is read, since a column may have been masked after the sample was taken. */
final class SampleMask {
    private SampleMask() {}

    static ResultDetail apply(ResultDetail detail, List<String> maskedColumns) {
        ResultDetail.Builder masked = detail.toBuilder();
        List<String> columns = detail.getSample().getColumnsList();
        for (int index = 0; index < columns.size(); index++) {
            if (maskedColumns.stream().anyMatch(columns.get(index)::equalsIgnoreCase)) {
                for (SampleRow.Builder row : masked.getSampleBuilder().getRowsBuilderList()) {
                    row.getCellsBuilder(index).setText(MASK);
                }
            }
        }
        return masked.build();
    }
}
