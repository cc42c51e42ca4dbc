package dev.assay.metadata.alerting;

import dev.assay.metadata.result.ResultRow;
import dev.assay.v1.Dimension;
import java.util.List;

/** A check, as alert rules and silences see it. */
public record Subject(
        long checkId,
        long datasetId,
        long sourceId,
        String checkName,
        String datasetName,
        String owner,
        Dimension dimension,
        int weight,
        List<String> alertList,
        boolean readsOtherSources) {

    public String sourceName() {
        return datasetName.substring(0, datasetName.indexOf('.'));
    }

    /** The check as it was when the result's run was queued. */
    public Subject asIn(ResultRow result) {
        return new Subject(
                checkId,
                datasetId,
                sourceId,
                checkName,
                datasetName,
                result.owner,
                result.dimension,
                result.weight,
                result.alertList,
                readsOtherSources);
    }
}
