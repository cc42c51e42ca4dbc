package dev.assay.master.dispatch;

import dev.assay.metadata.queue.JobKind;
import dev.assay.metadata.queue.JobRow;
import dev.assay.metadata.queue.SourceGates;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Divides what is free under each source's cap among the jobs that want to start. */
final class ConnectionShares {
    private ConnectionShares() {}

    /** The jobs that may start, in order. None takes more than half a cap, so a long run leaves room for others. */
    static List<Share> admit(List<JobRow> jobs, Map<Long, SourceGates.Gate> gates) {
        Map<Long, Integer> waiting = new HashMap<>();
        jobs.stream()
                .map(job -> job.dataSourceId)
                .filter(Objects::nonNull)
                .forEach(id -> waiting.merge(id, 1, Integer::sum));
        Map<Long, Integer> granted = new HashMap<>();
        List<Share> shares = new ArrayList<>();
        for (JobRow job : jobs) {
            Long sourceId = job.dataSourceId;
            SourceGates.Gate gate = sourceId == null ? null : gates.get(sourceId);
            if (sourceId == null || gate == null) {
                shares.add(new Share(job, 1));
                continue;
            }
            int free = gate.cap() - gate.used() - granted.getOrDefault(sourceId, 0);
            int rivals = waiting.merge(sourceId, -1, Integer::sum) + 1;
            if (free > 0) {
                int connections = job.kind == JobKind.RUN ? Math.max(1, Math.min(free / rivals, gate.cap() / 2)) : 1;
                granted.merge(sourceId, connections, Integer::sum);
                shares.add(new Share(job, connections));
            }
        }
        return shares;
    }

    record Share(JobRow job, int connections) {}
}
