package dev.assay.master.history;

import dev.assay.master.rpc.Times;
import dev.assay.metadata.history.Named;
import dev.assay.metadata.result.ResultRow;
import dev.assay.v1.Result;
import java.util.Optional;

/** Stored results as the API shows them, without their details. */
public final class ResultMessages {
    private ResultMessages() {}

    public static Result of(Named<ResultRow> named) {
        ResultRow row = named.row();
        Result.Builder result = Result.newBuilder()
                .setId(row.id)
                .setDatasetName(named.datasetName())
                .setCheckName(named.checkName())
                .setExecutionDate(Times.timestamp(row.executionDate))
                .setSegment(row.segment)
                .setOwner(row.owner)
                .setCheckAttribute(row.checkAttribute)
                .addAllAlertList(row.alertList)
                .setState(row.state)
                .setAlertTag(row.alertTag)
                .setReason(row.reason)
                .setIsCurrent(row.isCurrent)
                .setCheckId(row.checkId)
                .setTaskId(row.taskId)
                .setRunId(row.runId)
                .setWeight(row.weight)
                .setDimension(row.dimension)
                .setCreateTime(Times.timestamp(row.createdAt))
                .setUnit(row.unit);
        if (row.resultValue != null) {
            result.setResultValue(row.resultValue);
        }
        Optional.ofNullable(row.measuredValue)
                .ifPresent(value -> result.getMeasurementBuilder().setValue(value));
        Optional.ofNullable(row.expectedLower).ifPresent(result::setExpectedLower);
        Optional.ofNullable(row.expectedUpper).ifPresent(result::setExpectedUpper);
        return result.setIsExpected(row.isExpected).build();
    }
}
