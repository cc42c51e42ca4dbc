package dev.assay.master.dispatch;

import dev.assay.metadata.queue.WorkerStore;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/** This master's workers and their credits. Workers with the same labels are a pool. */
@Singleton
class Fleet {
    private final Map<WorkerStream, Member> members = new HashMap<>();
    private final Map<List<String>, Pool> pools = new HashMap<>();
    private Map<Integer, Integer> capacityOnAllMasters = Map.of();
    private long turns;

    synchronized void add(WorkerStream stream) {
        Pool pool = pools.computeIfAbsent(List.copyOf(stream.hello().getLabelsList()), labels -> new Pool());
        pool.capacity += stream.hello().getCapacity();
        members.put(stream, new Member(stream, pool, 0, turns++));
    }

    synchronized void remove(WorkerStream stream) {
        Member member = members.remove(stream);
        if (member != null) {
            member.pool().waiting.remove(member);
            member.pool().capacity -= stream.hello().getCapacity();
            pools.values().removeIf(pool -> pool.capacity == 0);
        }
    }

    synchronized int size() {
        return members.size();
    }

    synchronized void grant(WorkerStream stream, int credits) {
        int capacity = stream.hello().getCapacity();
        setCredits(stream, Math.min(capacity, credits(stream) + Math.max(0, Math.min(capacity, credits))));
    }

    synchronized void revokeCredits(WorkerStream stream) {
        setCredits(stream, 0);
    }

    /** Returns how many of the credits were still there: the stream may have drained or closed since they were counted. */
    synchronized int spend(WorkerStream stream, int credits) {
        int spent = Math.min(credits, credits(stream));
        setCredits(stream, credits(stream) - spent);
        return spent;
    }

    synchronized void setCapacityOnAllMasters(Map<Integer, Integer> byPool) {
        capacityOnAllMasters = byPool;
    }

    /** The pools that have credits. The cost is in {@code limit}, whatever the size of the fleet. */
    synchronized List<Vacancies> vacancies(int limit) {
        List<Vacancies> vacancies = new ArrayList<>();
        pools.forEach((labels, pool) -> {
            if (!pool.waiting.isEmpty()) {
                int id = WorkerStore.pool(labels);
                int capacity = Math.max(pool.capacity, capacityOnAllMasters.getOrDefault(id, 0));
                vacancies.add(new Vacancies(id, Set.copyOf(labels), capacity, pool.takers(limit)));
            }
        });
        return vacancies;
    }

    private int credits(WorkerStream stream) {
        Member member = members.get(stream);
        return member == null ? 0 : member.credits();
    }

    private void setCredits(WorkerStream stream, int credits) {
        members.computeIfPresent(stream, (same, before) -> {
            Member after = new Member(stream, before.pool(), credits, turns++);
            before.pool().waiting.remove(before);
            if (credits > 0) {
                after.pool().waiting.add(after);
            }
            return after;
        });
    }

    /**
     * What one pool can take now.
     *
     * @param capacity that of its workers on all masters, busy or not
     * @param takers one entry for each credit
     */
    record Vacancies(int pool, Set<String> labels, int capacity, List<WorkerStream> takers) {}

    private record Member(WorkerStream stream, Pool pool, int credits, long turn) {}

    private static final class Pool {
        final NavigableSet<Member> waiting = new TreeSet<>(
                Comparator.comparingInt(Member::credits).reversed().thenComparingLong(Member::turn));
        int capacity;

        /** Each job goes to the worker that has the most credits left by then. */
        List<WorkerStream> takers(int limit) {
            List<Member> idlest = waiting.stream().limit(limit).toList();
            List<WorkerStream> takers = new ArrayList<>();
            for (int level = idlest.get(0).credits(); level > 0 && takers.size() < limit; level--) {
                for (int index = 0; index < idlest.size() && takers.size() < limit; index++) {
                    if (idlest.get(index).credits() < level) {
                        break;
                    }
                    takers.add(idlest.get(index).stream());
                }
            }
            return takers;
        }
    }
}
