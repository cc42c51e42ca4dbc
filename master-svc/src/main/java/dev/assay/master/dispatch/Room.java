package dev.assay.master.dispatch;

import dev.assay.metadata.queue.Lane;
import dev.assay.metadata.queue.SourceQueues.Usage;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What is free in one claim: connections under each source's cap, and places in each pool of workers. A backfill gets at
 * most half of either, and no one source gets a pool's last eighth, so other work can always start. It does no I/O.
 */
final class Room {
    // A run gains little from more, and a few runs would take all of a large cap.
    private static final int MAX_CONNECTIONS_PER_RUN = 8;
    private static final int SMALLEST_POOL_WITH_RESERVE = 4;

    private final Map<Long, Integer> caps;
    private final Map<Long, Taken> bySource = new HashMap<>();
    private final List<Places> pools;

    /** A source without an entry in {@code caps} has no room, except for zero, which is any unsaved source. */
    Room(Map<Long, Integer> caps, List<Usage> usage, List<Fleet.Vacancies> vacancies) {
        this.caps = caps;
        // Workers that reach more networks are kept for the jobs that need them.
        pools = vacancies.stream()
                .sorted(Comparator.comparingInt(pool -> pool.labels().size()))
                .map(Places::new)
                .toList();
        for (Usage used : usage) {
            taken(used.sourceId()).add(used.isBackfill(), used.jobs(), used.connections());
            pools.stream()
                    .filter(places -> places.vacancies.pool() == used.pool())
                    .forEach(places -> places.count(used.sourceId(), used.isBackfill(), used.jobs()));
        }
    }

    /** The ids of the sources that are full, and the negated ids of those that are full for backfills. */
    List<Long> fullSources() {
        return Stream.of(Lane.ORDINARY, Lane.BACKFILL)
                .flatMap(lane -> fullAmong(caps.keySet(), lane))
                .toList();
    }

    /** One of a job's other sources that has no room for it, as {@link #fullSources} names it. */
    Optional<Long> blocker(Need need) {
        return fullAmong(need.otherSourceIds(), need.lane()).findFirst();
    }

    boolean hasPoolWith(Collection<String> labels) {
        return pools.stream().anyMatch(places -> places.vacancies.labels().containsAll(labels));
    }

    int runningJobs(long sourceId) {
        return taken(sourceId).jobs;
    }

    /**
     * Takes what a job needs, if all of it is free.
     *
     * @param rivals how many of the source's jobs want to start, this one included
     */
    Optional<Place> take(Need need, int rivals) {
        int free = freeConnections(need.sourceId(), need.lane());
        if (free <= 0 || need.otherSourceIds().stream().anyMatch(other -> freeConnections(other, need.lane()) <= 0)) {
            return Optional.empty();
        }
        for (Places places : pools) {
            if (places.admits(need)) {
                // None takes more than half a cap, so a long run leaves room for others.
                int most =
                        need.isRun() ? Math.min(MAX_CONNECTIONS_PER_RUN, caps.getOrDefault(need.sourceId(), 0) / 2) : 1;
                int connections = Math.max(1, Math.min(free / rivals, most));
                boolean isBackfill = need.lane() == Lane.BACKFILL;
                taken(need.sourceId()).add(isBackfill, 1, connections);
                need.otherSourceIds().forEach(other -> taken(other).add(isBackfill, 0, 1));
                places.count(need.sourceId(), isBackfill, 1);
                return Optional.of(new Place(places.nextTaker(), places.vacancies.pool(), connections));
            }
        }
        return Optional.empty();
    }

    private Stream<Long> fullAmong(Collection<Long> sourceIds, Lane lane) {
        return sourceIds.stream()
                .filter(id -> caps.containsKey(id) && freeConnections(id, lane) <= 0)
                .map(id -> lane == Lane.BACKFILL ? -id : id);
    }

    private int freeConnections(long sourceId, Lane lane) {
        if (sourceId == 0) {
            return 1;
        }
        int cap = caps.getOrDefault(sourceId, 0);
        int free = cap - taken(sourceId).connections;
        return lane == Lane.BACKFILL ? Math.min(free, half(cap) - taken(sourceId).backfillConnections) : free;
    }

    private Taken taken(long sourceId) {
        return bySource.computeIfAbsent(sourceId, id -> new Taken());
    }

    private static int half(int whole) {
        return Math.max(1, whole / 2);
    }

    /** What a job asks for. */
    record Need(long sourceId, Lane lane, boolean isRun, Collection<String> labels, List<Long> otherSourceIds) {}

    /** What it gets. */
    record Place(WorkerStream taker, int pool, int connections) {}

    private static final class Taken {
        int jobs;
        int connections;
        int backfillConnections;

        void add(boolean isBackfill, int moreJobs, int moreConnections) {
            jobs += moreJobs;
            connections += moreConnections;
            backfillConnections += isBackfill ? moreConnections : 0;
        }
    }

    private static final class Places {
        final Fleet.Vacancies vacancies;
        final Map<Long, Integer> jobsBySource = new HashMap<>();
        int backfills;
        int filled;

        Places(Fleet.Vacancies vacancies) {
            this.vacancies = vacancies;
        }

        boolean admits(Need need) {
            if (filled == vacancies.takers().size() || !vacancies.labels().containsAll(need.labels())) {
                return false;
            }
            int capacity = vacancies.capacity();
            int reserve = capacity < SMALLEST_POOL_WITH_RESERVE ? 0 : Math.max(1, capacity / 8);
            boolean leavesReserve = jobsBySource.getOrDefault(need.sourceId(), 0) < capacity - reserve;
            return switch (need.lane()) {
                case AWAITED -> true;
                case ORDINARY -> leavesReserve;
                case BACKFILL -> leavesReserve && backfills < half(capacity);
            };
        }

        void count(long sourceId, boolean isBackfill, int jobs) {
            jobsBySource.merge(sourceId, jobs, Integer::sum);
            backfills += isBackfill ? jobs : 0;
        }

        WorkerStream nextTaker() {
            return vacancies.takers().get(filled++);
        }
    }
}
