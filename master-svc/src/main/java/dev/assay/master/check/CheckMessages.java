package dev.assay.master.check;

import dev.assay.master.rpc.Times;
import dev.assay.metadata.check.CheckRevisionRow;
import dev.assay.metadata.check.CheckRow;
import dev.assay.metadata.result.CheckStatusRow;
import dev.assay.v1.Check;
import dev.assay.v1.CheckRevision;
import dev.assay.v1.CheckStatus;
import dev.assay.v1.Dimension;
import org.jspecify.annotations.Nullable;

/** Stored checks as messages. */
public final class CheckMessages {
    private CheckMessages() {}

    /** The fields that a user sets. */
    public static Check settings(CheckRow row) {
        return Check.newBuilder()
                .setCheckName(row.checkName)
                .setCheckYml(row.checkYml)
                .setWeight(row.weight)
                .setOwner(row.owner)
                .addAllAlertList(row.alertList)
                .setDimension(row.isDimensionDerived ? Dimension.DIMENSION_UNSPECIFIED : row.dimension)
                .build();
    }

    /** What changes and the audit log call a check. */
    public static String fullName(String datasetName, String checkName) {
        return datasetName + ": " + checkName;
    }

    static Check full(CheckRow row, String datasetName, @Nullable CheckStatusRow status) {
        Check.Builder check = settings(row).toBuilder()
                .setId(row.id)
                .setDatasetName(datasetName)
                .setDimension(row.dimension)
                .setIsExternal(row.isExternal)
                .setUpdateTime(Times.timestamp(row.updatedAt))
                .setEtag(Integer.toString(row.revision));
        if (status != null) {
            check.setStatus(status(status));
        }
        return check.build();
    }

    static CheckRevision revision(CheckRevisionRow row) {
        return CheckRevision.newBuilder()
                .setRevision(row.revision)
                .setCheck(Check.newBuilder()
                        .setId(row.checkId)
                        .setCheckName(row.checkName)
                        .setCheckYml(row.checkYml)
                        .setWeight(row.weight)
                        .setOwner(row.owner)
                        .addAllAlertList(row.alertList)
                        .setDimension(row.dimension))
                .setAuthor(row.author)
                .setCreateTime(Times.timestamp(row.createdAt))
                .build();
    }

    private static CheckStatus status(CheckStatusRow row) {
        CheckStatus.Builder status = CheckStatus.newBuilder()
                .setResultId(row.resultId)
                .setState(row.state)
                .setUnit(row.unit)
                .setExecutionDate(Times.timestamp(row.executionDate))
                .setRunTime(Times.timestamp(row.runAt));
        if (row.resultValue != null) {
            status.setResultValue(row.resultValue);
        }
        return status.build();
    }
}
