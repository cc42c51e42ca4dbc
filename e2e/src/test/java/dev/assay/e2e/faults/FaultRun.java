package dev.assay.e2e.faults;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/**
 * One fault run, from an empty folder to its findings.
 *
 * @param minutes zero for the short form: one round of faults with no pause between them
 */
public record FaultRun(Path root, Path directory, long seed, int minutes, boolean isFenced) {
    private static final Duration FAULT_INTERVAL = Duration.ofSeconds(13);
    private static final double FAULTS_A_MINUTE = 100 / 30.0;
    private static final int MEMORY_SAMPLES = 15;
    private static final int MINUTES_TO_JUDGE_MEMORY = 10;
    private static final Duration PATIENCE = Duration.ofMinutes(5);
    private static final Map<String, String> NO_FENCING = Map.of("ASSAY_UNSAFE_NO_FENCING", "accept-stale-reports");

    public static void main(String[] arguments) throws IOException {
        FaultRun run = new FaultRun(
                Path.of(arguments[0]),
                Path.of(arguments[1]),
                Long.parseLong(arguments[2]),
                Integer.parseInt(arguments[3]),
                Boolean.parseBoolean(arguments[4]));
        System.exit(run.execute().stream().allMatch(Audit.Finding::isKept) ? 0 : 1);
    }

    private List<Audit.Finding> execute() throws IOException {
        System.out.println("Seed " + seed + ". The logs and the data are in " + directory);
        Instant began = Instant.now();
        try (Hook hook = new Hook();
                Cluster cluster = new Cluster(root, directory)) {
            Runtime.getRuntime().addShutdownHook(new Thread(cluster::close));
            cluster.start(isFenced ? Map.of() : NO_FENCING);
            Random random = new Random(seed);
            Saboteur saboteur = new Saboteur(cluster, hook, random, minutes == 0 ? 10 : 90);
            Workload workload = new Workload(cluster);
            MemoryWatch memory = new MemoryWatch();
            saboteur.ambushMonitor(anyone -> true);
            Instant first = workload.start(hook);
            Host.require("a monitor dies in mid-send", () -> saboteur.count() > 0);
            List<Audit.Finding> findings = new ArrayList<>();
            if (minutes == 0) {
                runShort(saboteur, random);
            } else {
                Instant start = Instant.now();
                findings.add(saboteur.strandTransaction(PATIENCE));
                runLong(saboteur, random, cluster, memory, start.plus(Duration.ofMinutes(minutes)));
            }
            Instant end = Instant.now();
            saboteur.relent();
            workload.hurry();
            cluster.awaitReady();
            boolean isDrained = workload.stopSchedule(end, PATIENCE) && isEmpty(cluster, "job");
            int killed = saboteur.poisonWorkers(Audit.MAX_TRIES);
            boolean isTold = isEmpty(cluster, "result WHERE alert_tag = 'PENDING'");

            Audit audit = new Audit(cluster, hook);
            findings.addAll(List.of(
                    new Audit.Finding(
                            "All work ended once the faults did",
                            saboteur.count(),
                            "faults",
                            isDrained && isTold ? List.of() : List.of("some still waits after " + PATIENCE)),
                    audit.dueRunsExistOnce(first, end),
                    audit.tasksHaveOneResult(),
                    audit.noStaleReport(),
                    audit.noPartRepeated(),
                    audit.failuresDelivered(),
                    audit.repeatsKeepTheirKey(),
                    audit.poisonEnds(killed),
                    audit.errorsHadTheirTries()));
            if (minutes >= MINUTES_TO_JUDGE_MEMORY) {
                findings.add(memory.isFlat());
            }
            System.out.printf(
                    Locale.ROOT,
                    "%n%d faults in %d s%n",
                    saboteur.count(),
                    Duration.between(began, Instant.now()).toSeconds());
            saboteur.done()
                    .forEach((fault, count) -> System.out.printf(Locale.ROOT, "  %3d %s%n", count, fault.words()));
            System.out.print(minutes == 0 ? "" : memory.table());
            findings.forEach(System.out::println);
            return findings;
        }
    }

    // A monitor has died already, and a frozen link takes longer to be noticed than the short form lasts.
    private static void runShort(Saboteur saboteur, Random random) {
        Fault.round(random).stream()
                .filter(fault -> fault != Fault.KILL_MONITOR_IN_MID_SEND && fault != Fault.FREEZE_DATABASE_LINK)
                .forEach(saboteur::inflict);
    }

    private void runLong(Saboteur saboteur, Random random, Cluster cluster, MemoryWatch memory, Instant end)
            throws IOException {
        Instant start = Instant.now();
        Duration length = Duration.ofMinutes(minutes);
        List<Fault> faults = new ArrayList<>();
        Instant nextSample = start;
        for (int index = 0; Instant.now().isBefore(end) || saboteur.count() < minutes * FAULTS_A_MINUTE; index++) {
            if (index == faults.size()) {
                faults.addAll(Fault.round(random));
            }
            if (!Instant.now().isBefore(nextSample)) {
                memory.sample(cluster);
                nextSample = nextSample.plus(length.dividedBy(Math.min(MEMORY_SAMPLES, minutes)));
            }
            saboteur.inflict(faults.get(index));
            Host.pause(Duration.between(Instant.now(), start.plus(FAULT_INTERVAL.multipliedBy(index + 1L))));
        }
    }

    private static boolean isEmpty(Cluster cluster, String fromWhere) {
        return Host.await(PATIENCE, () -> cluster.metadata().count(fromWhere) == 0);
    }
}
