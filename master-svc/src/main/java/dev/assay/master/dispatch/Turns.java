package dev.assay.master.dispatch;

import dev.assay.metadata.queue.Lane;
import dev.assay.metadata.queue.SourceQueues.Head;
import dev.assay.metadata.queue.SourceQueues.Quota;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;

/**
 * Divides a claim among the sources that have jobs waiting. Within a lane, the next job is always from the source with
 * the fewest running, and among those from the one whose first job ranks highest.
 */
final class Turns {
    // A fleet with fewer places than busy sources would otherwise serve the oldest backlog until it is gone.
    private static final int PATIENCE = 8;

    private final Map<Long, Integer> timesPassedOver = new HashMap<>();

    /** In the order of the sources' first turns. It fills {@code room}, as if each source had jobs without end. */
    synchronized List<Quota> divide(List<Head> heads, Room room, int limit) {
        Queue<Head> line = new PriorityQueue<>(Comparator.comparing((Head head) -> Lane.of(head.rank()))
                .thenComparingInt(head -> room.runningJobs(head.sourceId()))
                .thenComparingInt(head -> -timesPassedOver.getOrDefault(head.sourceId(), 0) / PATIENCE)
                .thenComparingLong(Head::rank));
        line.addAll(heads);
        Map<Head, Integer> turns = new LinkedHashMap<>();
        for (int given = 0; given < limit && !line.isEmpty(); ) {
            Head head = line.remove();
            Lane lane = Lane.of(head.rank());
            // A job that a person waits for may try out other labels than its source has.
            List<String> labels = lane == Lane.AWAITED ? List.of() : head.labels();
            if (room.take(new Room.Need(head.sourceId(), lane, false, labels, List.of()), 1)
                    .isPresent()) {
                turns.merge(head, 1, Integer::sum);
                line.add(head);
                given++;
            }
        }
        if (!turns.isEmpty()) {
            Map<Long, Integer> before = Map.copyOf(timesPassedOver);
            timesPassedOver.clear();
            heads.stream()
                    .filter(head -> !turns.containsKey(head))
                    .forEach(head -> timesPassedOver.put(head.sourceId(), before.getOrDefault(head.sourceId(), 0) + 1));
        }
        return turns.entrySet().stream()
                .map(turn -> new Quota(
                        turn.getKey().sourceId(), Lane.of(turn.getKey().rank()), turn.getValue()))
                .toList();
    }
}
