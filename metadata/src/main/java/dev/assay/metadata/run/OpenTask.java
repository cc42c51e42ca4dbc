package dev.assay.metadata.run;

import dev.assay.metadata.check.CheckRevisionRow;

/** A task without a result yet, and the check as it was when its run was queued. */
public record OpenTask(TaskRow task, CheckRevisionRow check) {}
