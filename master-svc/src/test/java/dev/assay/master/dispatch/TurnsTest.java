package dev.assay.master.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.metadata.queue.Lane;
import dev.assay.metadata.queue.QueueRank;
import dev.assay.metadata.queue.SourceQueues.Head;
import dev.assay.metadata.queue.SourceQueues.Quota;
import dev.assay.metadata.queue.SourceQueues.Usage;
import dev.assay.v1.Hello;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TurnsTest {
    private static final Instant NOON = Instant.parse("2026-03-10T12:00:00Z");
    private static final Map<Long, Integer> CAPS = Map.of(1L, 1000, 2L, 1000, 3L, 4);
    private static final Head OLD_BACKLOG = new Head(QueueRank.ordinary(NOON, 100), 1, List.of());
    private static final Head NEWCOMER = new Head(QueueRank.ordinary(NOON.plusSeconds(3600), 1), 2, List.of());

    private final Turns turns = new Turns();

    @Test
    void theSourceWithTheFewestRunningGoesFirstHoweverOldTheOthersBacklog() {
        Room room = room(100, 10, new Usage(1, 0, false, 6, 6));

        assertThat(turns.divide(List.of(OLD_BACKLOG, NEWCOMER), room, 500))
                .containsExactly(new Quota(2, Lane.ORDINARY, 8), new Quota(1, Lane.ORDINARY, 2));
    }

    @Test
    void aSlowSourceNeverTakesTheLastWorkers() {
        assertThat(turns.divide(List.of(OLD_BACKLOG), room(16, 16), 500))
                .containsExactly(new Quota(1, Lane.ORDINARY, 14));
    }

    @Test
    void withOnePlaceForAllANewSourceWaitsForAFewJobsAndNotForTheWholeBacklog() {
        assertThat(Stream.generate(() -> turns.divide(List.of(OLD_BACKLOG, NEWCOMER), room(1, 1), 500))
                        .limit(10)
                        .map(quotas -> quotas.get(0).sourceId()))
                .containsExactly(1L, 1L, 1L, 1L, 1L, 1L, 1L, 1L, 2L, 1L);
    }

    @Test
    void backfillsTogetherTakeHalfTheWorkersAndEachHalfItsSourcesCap() {
        List<Head> backfills = Stream.of(3L, 1L)
                .map(source -> new Head(QueueRank.backfill(NOON.minusSeconds(source), 1), source, List.of()))
                .toList();

        assertThat(turns.divide(backfills, room(20, 17, new Usage(2, 0, true, 3, 3)), 500))
                .containsExactly(new Quota(3, Lane.BACKFILL, 2), new Quota(1, Lane.BACKFILL, 5));
    }

    @Test
    void aSourceWhoseLabelsNoWorkerHasTakesNoTurn() {
        Head labelled = new Head(OLD_BACKLOG.rank(), 1, List.of("dmz"));

        assertThat(turns.divide(List.of(labelled, NEWCOMER), room(1, 1), 500))
                .containsExactly(new Quota(2, Lane.ORDINARY, 1));
    }

    private static Room room(int capacity, int credits, Usage... usage) {
        WorkerStream worker = new WorkerStream(Hello.getDefaultInstance(), response -> {});
        return new Room(
                CAPS,
                List.of(usage),
                List.of(new Fleet.Vacancies(0, Set.of(), capacity, Collections.nCopies(credits, worker))));
    }
}
