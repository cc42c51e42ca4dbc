package dev.assay.e2e.faults;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/**
 * Makes faults happen. The first master, monitor and worker are spared the killing, so that a leak has the whole run to
 * show in. The seed fixes the faults and their targets, except that a worker's fault goes to one that holds a lease.
 */
final class Saboteur {
    private static final Duration PAST_A_LEASE = Cluster.LEASE.plusSeconds(1);
    private static final Duration WAIT_FOR_WORK = Duration.ofSeconds(45);
    private static final Duration WAIT_FOR_EXPIRY = Duration.ofSeconds(20);

    private final Cluster cluster;
    private final Hook hook;
    private final Random random;
    private final int maxSkewSeconds;
    private final Map<Fault, Integer> done = new ConcurrentHashMap<>();

    Saboteur(Cluster cluster, Hook hook, Random random, int maxSkewSeconds) {
        this.cluster = cluster;
        this.hook = hook;
        this.random = random;
        this.maxSkewSeconds = maxSkewSeconds;
    }

    Map<Fault, Integer> done() {
        return new EnumMap<>(done);
    }

    int count() {
        return done.values().stream().mapToInt(Integer::intValue).sum();
    }

    /** Returns once the fault is over, though what it killed may still be starting. */
    void inflict(Fault fault) {
        int draw = random.nextInt(1_000_000);
        Cluster.Member master = pick(cluster.masters, draw);
        Cluster.Member monitor = pick(cluster.monitors, draw);
        Cluster.Member client = pick(List.of(master, monitor), draw / 2);
        Runnable hold = () -> Host.pause(PAST_A_LEASE);
        switch (fault) {
            case KILL_WORKER ->
                note(fault, busyWorker(cluster.workers.subList(1, 3), draw))
                        .node()
                        .killAndRestart();
            case PAUSE_WORKER -> {
                Cluster.Member worker = note(fault, busyWorker(cluster.workers, draw));
                worker.node().pauseDuring(() -> awaitLossOfLease(worker));
            }
            case STALL_WORKER_LINK -> {
                Cluster.Member worker = note(fault, busyWorker(cluster.workers, draw));
                worker.link().stallDuring(() -> awaitLossOfLease(worker));
            }
            case CUT_WORKER_LINK ->
                note(fault, busyWorker(cluster.workers, draw)).link().cut();
            case KILL_MASTER -> note(fault, cluster.masters.get(1)).node().killAndRestart();
            case PAUSE_MASTER -> note(fault, master).node().pauseDuring(hold);
            case KILL_MONITOR_IN_MID_SEND -> ambushMonitor("monitor-2"::equals);
            case PAUSE_MONITOR -> note(fault, monitor).node().pauseDuring(hold);
            case KILL_DATABASE -> {
                // A service that loses its database while it starts ends, and only a supervisor would bring it back.
                cluster.awaitReady();
                note(fault, "metadata");
                cluster.metadata().node().killAndRestart();
                cluster.metadata().awaitUp();
            }
            case PAUSE_DATABASE -> {
                note(fault, "metadata");
                cluster.metadata().node().pauseDuring(hold);
            }
            case CUT_DATABASE_LINK -> note(fault, started(client)).link().cut();
            case STALL_DATABASE_LINK -> note(fault, started(client)).link().stallDuring(hold);
            case FREEZE_DATABASE_LINK -> note(fault, started(client)).link().freeze();
            case SKEW_CLOCK -> {
                // It lasts until the next one, so other faults meet it.
                int seconds = (draw / 7 % 2 == 0 ? 1 : -1) * (maxSkewSeconds - draw / 14 % (maxSkewSeconds / 2));
                Cluster.Member member = pick(cluster.members(), draw);
                setClocksRight();
                member.skew(seconds);
                note(fault, member.node().name() + " by " + seconds + " s");
            }
        }
    }

    /** The next monitor of these that sends an alert dies before it gets the answer. */
    void ambushMonitor(Predicate<String> mayDie) {
        hook.ambush(sender -> {
            if (mayDie.test(sender)) {
                note(Fault.KILL_MONITOR_IN_MID_SEND, cluster.named(sender))
                        .node()
                        .killAndRestart();
            }
            return mayDie.test(sender);
        });
    }

    /**
     * Cuts a master off, in silence, in a transaction that holds locks on the queue. The jobs of that moment must still
     * end, which takes the server's dropping that transaction.
     */
    Audit.Finding strandTransaction(Duration patience) {
        Database metadata = cluster.metadata();
        String waiting = "SELECT SUBSTRING_INDEX(host, ':', -1) FROM information_schema.processlist"
                + " WHERE state LIKE 'Waiting for table%' AND info LIKE 'INSERT INTO result%'";
        cluster.awaitReady();
        List<String> ports = new ArrayList<>();
        Host.require("a run is under way", () -> {
            if (metadata.count("job WHERE state = 'LEASED'") > 0) {
                metadata.lockDuring("result_detail", () -> {
                    if (Host.await(PAST_A_LEASE, () -> ports.addAll(metadata.column(waiting)))) {
                        cluster.masters.stream()
                                .filter(master -> master.link().carries(Integer.parseInt(ports.get(0))))
                                .forEach(master -> note(Fault.FREEZE_DATABASE_LINK, master)
                                        .link()
                                        .freeze());
                    }
                });
            }
            return !ports.isEmpty();
        });
        Instant start = Instant.now();
        String jobs = "job WHERE id <= "
                + metadata.column("SELECT COALESCE(MAX(id), 0) FROM job").get(0);
        long count = metadata.count(jobs);
        boolean haveEnded = Host.await(patience, () -> metadata.count(jobs) == 0);
        return new Audit.Finding(
                "Work went on past a master that was cut off in mid-transaction",
                count,
                "jobs, in " + Duration.between(start, Instant.now()).toSeconds() + " s",
                haveEnded ? List.of() : List.of("some of them still wait"));
    }

    void relent() {
        hook.ambush(sender -> false);
        setClocksRight();
    }

    /** Kills whichever worker takes the poisoned run, until it has ended. Returns how many died. */
    int poisonWorkers(int most) {
        cluster.assay("run", Workload.POISON);
        String job = "job j JOIN run r ON r.id = j.run_id JOIN dataset d ON d.id = r.dataset_id"
                + " WHERE d.dataset_name = '" + Workload.POISON + "'";
        List<String> leases = new ArrayList<>();
        Host.require("the poisoned run ends", () -> {
            for (String lease : cluster.metadata()
                    .column("SELECT CONCAT(j.worker_name, ' ', j.fencing_token) FROM " + job
                            + " AND j.state = 'LEASED'")) {
                if (!leases.contains(lease)) {
                    leases.add(lease);
                    cluster.named(lease.replaceFirst(" .*", "")).node().killAndRestart();
                }
            }
            return leases.size() > most || cluster.metadata().count(job) == 0;
        });
        return leases.size();
    }

    private void setClocksRight() {
        cluster.members().forEach(member -> member.skew(0));
    }

    private static Cluster.Member started(Cluster.Member member) {
        Host.require(member.node().name() + " is ready", member.node()::isReady);
        return member;
    }

    /** One whose run has stored a part and is busy with another, if any comes. */
    private Cluster.Member busyWorker(List<Cluster.Member> among, int draw) {
        List<Cluster.Member> busy = new ArrayList<>();
        boolean isFound = Host.await(WAIT_FOR_WORK, () -> {
            List<String> names = cluster.metadata()
                    .column("SELECT worker_name FROM job j WHERE state = 'LEASED'"
                            + " AND (SELECT COUNT(*) FROM result r WHERE r.run_id = j.run_id) = "
                            + (Workload.CHECKS - 1));
            return busy.addAll(among.stream()
                    .filter(worker -> names.contains(worker.node().name()))
                    .toList());
        });
        return pick(isFound ? busy : among, draw);
    }

    // Its query is over by then and the new holder's has just begun, so its late report comes first.
    private void awaitLossOfLease(Cluster.Member worker) {
        String held = cluster
                .metadata()
                .column("SELECT CONCAT('(', id, ', ', fencing_token, ')') FROM job WHERE state = 'LEASED'"
                        + " AND worker_name = '" + worker.node().name() + "' UNION SELECT '(0, 0)'")
                .stream()
                .collect(joining(", "));
        Host.pause(Cluster.LEASE);
        if (!Host.await(
                WAIT_FOR_EXPIRY,
                () -> cluster.metadata().count("job WHERE (id, fencing_token) IN (" + held + ")") == 0)) {
            System.out.println("          its lease was not given to another in time");
        }
    }

    private static Cluster.Member pick(List<Cluster.Member> members, int draw) {
        return members.get(draw % members.size());
    }

    private Cluster.Member note(Fault fault, Cluster.Member target) {
        note(fault, target.node().name());
        return target;
    }

    private void note(Fault fault, String target) {
        done.merge(fault, 1, Integer::sum);
        System.out.printf(Locale.ROOT, "%tT  %s: %s%n", Instant.now().toEpochMilli(), fault.words(), target);
    }
}
