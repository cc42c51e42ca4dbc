package dev.assay.metadata.message;

import dev.assay.metadata.result.ResultRow;
import dev.assay.v1.Lineage;
import dev.assay.v1.ResultDetail;
import java.time.ZoneId;

/** A result, with the names that a message gives it and what is built from its table. */
public record Subject(
        ResultRow result, String datasetName, String checkName, ZoneId zone, ResultDetail detail, Lineage downstream) {
    /** With nothing downstream. */
    public Subject(ResultRow result, String datasetName, String checkName, ZoneId zone, ResultDetail detail) {
        this(result, datasetName, checkName, zone, detail, Lineage.getDefaultInstance());
    }
}
