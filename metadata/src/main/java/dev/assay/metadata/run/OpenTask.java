package dev.assay.metadata.run;

import dev.assay.v1.Dimension;
import java.util.List;

/** A task without a result yet, and the check as it was when its run was queued. */
public record OpenTask(
        long id,
        long runId,
        long checkId,
        String checkName,
        String checkYml,
        int weight,
        Dimension dimension,
        String owner,
        List<String> alertList,
        List<String> otherSourceNames) {}
