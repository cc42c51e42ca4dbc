package dev.assay.e2e.faults;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Samples each service's resident memory, and the heap that survives a full collection. */
final class MemoryWatch {
    private static final double ALLOWED_GROWTH = 1.1;
    private static final long SLACK_KILOBYTES = 2048;
    private static final int MIN_SAMPLES = 6;

    private record Sample(long pid, long residentKilobytes, long liveKilobytes) {}

    private final Map<String, List<Sample>> samples = new LinkedHashMap<>();

    /** Call it between faults, since a paused process cannot answer. */
    void sample(Cluster cluster) throws IOException {
        cluster.awaitReady();
        for (Cluster.Member member : cluster.members()) {
            long pid = member.node().pid();
            try {
                String status = Files.readString(Path.of("/proc/" + pid + "/status"));
                String histogram = Host.run(
                        Map.of(),
                        Host.javaTool("jcmd"),
                        "-J-XX:TieredStopAtLevel=1",
                        Long.toString(pid),
                        "GC.class_histogram");
                samples.computeIfAbsent(member.node().name(), name -> new ArrayList<>())
                        .add(new Sample(
                                pid,
                                number(status, "VmRSS:\\s+(\\d+)"),
                                number(histogram, "Total\\s+\\d+\\s+(\\d+)") / 1024));
            } catch (IOException | IllegalStateException e) {
                // A monitor can be killed at any moment. Any other process must answer.
                if (member.node().pid() == pid) {
                    throw e;
                }
            }
        }
    }

    /** For the processes that lived throughout, compares the last third of the run with the middle one. */
    Audit.Finding isFlat() {
        List<String> breaches = new ArrayList<>();
        int judged = 0;
        for (Map.Entry<String, List<Sample>> process : samples.entrySet()) {
            List<Sample> all = process.getValue();
            if (all.size() >= MIN_SAMPLES
                    && all.stream().map(Sample::pid).distinct().count() == 1) {
                judged++;
                if (grew(all, Sample::liveKilobytes) || grew(all, Sample::residentKilobytes)) {
                    breaches.add(process.getKey() + " grew");
                }
            }
        }
        return new Audit.Finding("Memory is flat", judged, "processes that lived throughout", breaches);
    }

    String table() {
        StringBuilder table = new StringBuilder("Memory in MB, as the mean of each third of the run\n");
        samples.forEach((name, all) -> table.append(String.format(
                Locale.ROOT,
                "  %-10s resident %s   live heap %s   %d lives%n",
                name,
                thirds(all, Sample::residentKilobytes),
                thirds(all, Sample::liveKilobytes),
                all.stream().map(Sample::pid).distinct().count())));
        return table.toString();
    }

    private static boolean grew(List<Sample> all, ToLongFunction<Sample> measure) {
        return mean(all, 2, measure) > mean(all, 1, measure) * ALLOWED_GROWTH + SLACK_KILOBYTES;
    }

    private static String thirds(List<Sample> all, ToLongFunction<Sample> measure) {
        return IntStream.range(0, 3)
                .mapToObj(third -> String.format(Locale.ROOT, "%6.1f", mean(all, third, measure) / 1024))
                .collect(joining());
    }

    private static double mean(List<Sample> all, int third, ToLongFunction<Sample> measure) {
        return all.subList(all.size() * third / 3, all.size() * (third + 1) / 3).stream()
                .mapToLong(measure)
                .average()
                .orElse(Double.NaN);
    }

    private static long number(String text, String pattern) {
        Matcher found = Pattern.compile(pattern).matcher(text);
        if (!found.find()) {
            throw new IllegalStateException("No " + pattern + " in what a process reported");
        }
        return Long.parseLong(found.group(1));
    }
}
