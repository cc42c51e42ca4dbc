package dev.assay.worker.job;

import dev.assay.v1.ReportRequest;
import java.util.List;

/** Where a job puts its answer, in parts. A part is a report without key or sequence; parts merge, and never split. */
@FunctionalInterface
public interface Answer {
    /** A report's 2 MiB, less room for its key and sequence. */
    int MAX_PART_BYTES = 2 * 1024 * 1024 - 1024;

    /** Parts that are added together travel together if they fit. */
    void add(List<ReportRequest> parts);
}
