package dev.assay.e2e.faults;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Checks the promises against the database, the journal, the source's query log and the webhook's calls. */
final class Audit {
    static final String STALE = "No stale worker's report was accepted";
    static final int MAX_TRIES = 4;

    /** A promise, how many cases put it to the test, and those that broke it. One that met no case is not kept. */
    record Finding(String promise, long cases, String unit, List<String> breaches) {
        boolean isKept() {
            return cases > 0 && breaches.isEmpty();
        }

        @Override
        public String toString() {
            return (isKept() ? "ok      " : "FAILED  ") + promise + " (" + cases + " " + unit + ")"
                    + breaches.stream()
                            .limit(5)
                            .map(breach -> "\n          " + breach)
                            .collect(joining())
                    + (breaches.size() > 5 ? "\n          and " + (breaches.size() - 5) + " more" : "");
        }
    }

    private static final String RESULTS = "result r JOIN dataset_check c ON c.id = r.check_id"
            + " JOIN dataset d ON d.id = r.dataset_id JOIN journal j ON j.result_id = r.id";
    private static final String LEASES = "journal l WHERE l.run_id = r.run_id AND l.event = 'LEASED'";
    private static final Pattern PART = Pattern.compile("\\[(t[0-9]+ [a-z]+ [0-9-]{10}).([0-9:]{5})");

    private final Database metadata;
    private final Database source;
    private final List<Hook.Call> calls;

    Audit(Cluster cluster, Hook hook) {
        this.metadata = cluster.metadata();
        this.source = cluster.source();
        this.calls = hook.calls();
    }

    Finding dueRunsExistOnce(Instant first, Instant end) {
        Map<String, Long> runs = counts(metadata.column("SELECT CONCAT(d.table_name, ' ', TIMESTAMPDIFF(SECOND,"
                + " '1970-01-01', r.execution_date)) FROM run r JOIN dataset d ON d.id = r.dataset_id"));
        List<String> breaches = new ArrayList<>();
        for (Instant minute = first; !minute.plusSeconds(60).isAfter(end); minute = minute.plusSeconds(60)) {
            for (int table = 0; table < Workload.TABLES; table++) {
                if (!runs.containsKey("t" + table + " " + minute.getEpochSecond())) {
                    breaches.add("t" + table + " has no run for " + minute);
                }
            }
        }
        runs.forEach((run, count) -> {
            if (count > 1) {
                breaches.add(run + " exists " + count + " times");
            }
        });
        return new Finding("Every due run exists once", runs.size(), "runs", breaches);
    }

    Finding tasksHaveOneResult() {
        return new Finding(
                "Every task has exactly one result",
                metadata.count("task"),
                "tasks",
                metadata.column(
                        "SELECT CONCAT('check ', c.id, ' has ', COUNT(r.id), ' results in run ', u.id) FROM run u"
                                + " JOIN dataset_check c ON c.dataset_id = u.dataset_id"
                                + " LEFT JOIN task t ON t.run_id = u.id AND t.check_id = c.id AND t.state IN ('SUCCESS', 'FAILED')"
                                + " LEFT JOIN result r ON r.run_id = u.id AND r.task_id = t.id"
                                + " GROUP BY u.id, c.id HAVING COUNT(r.id) <> 1"));
    }

    /** A result is stale if its query began before the lease that was held when it was stored, or none was held. */
    Finding noStaleReport() {
        return new Finding(
                STALE,
                metadata.count(
                        "journal WHERE event = 'QUEUED' AND run_id IN (SELECT run_id FROM result WHERE state <> 'ERROR')"),
                "leases taken back",
                metadata.column(
                        "SELECT CONCAT('result ', r.id, ' of run ', r.run_id, ' came from an earlier lease') FROM "
                                + RESULTS + " WHERE c.check_name IN ('quick', 'slow') AND r.state = 'PASS' AND EXISTS"
                                + " (SELECT 1 FROM journal l WHERE l.run_id = r.run_id AND l.id < j.id AND l.at > r.result_value"
                                + " AND (l.event = 'LEASED' OR (l.event = 'QUEUED' AND l.session <> j.session)))"));
    }

    /** Each lease runs a part at most once, so a part may have run once for each lease before its result, and no more. */
    Finding noPartRepeated() {
        Map<String, Long> executions = counts(source
                .column("SELECT CONVERT(argument USING utf8mb4) FROM mysql.general_log"
                        + " WHERE command_type IN ('Query', 'Execute') AND argument LIKE '%SELECT started FROM%'")
                .stream()
                .map(PART::matcher)
                .filter(Matcher::find)
                .map(part -> part.group(1) + " " + part.group(2))
                .toList());
        List<String> breaches = new ArrayList<>();
        for (String row : metadata.column("SELECT CONCAT(d.table_name, ' ', c.check_name, ' ',"
                + " DATE_FORMAT(r.execution_date, '%Y-%m-%d %H:%i'), '=', (SELECT COUNT(*) FROM " + LEASES
                + " AND l.id < j.id)) FROM " + RESULTS
                + " WHERE c.check_name IN ('quick', 'slow') AND r.state = 'PASS'")) {
            String part = row.replaceFirst("=.*", "");
            long leases = Long.parseLong(row.replaceFirst(".*=", ""));
            long count = executions.getOrDefault(part, 0L);
            if (count < 1 || count > leases) {
                breaches.add(part + " ran " + count + " times, but was stored under lease " + leases);
            }
        }
        return new Finding(
                "A resumed run did not repeat its stored parts",
                metadata.count(RESULTS + " WHERE c.check_name = 'quick' AND EXISTS (SELECT 1 FROM " + LEASES
                        + " AND l.id > j.id)"),
                "resumed runs",
                breaches);
    }

    /** Each change of a check between pass and fail must arrive. A repeat, or a date that came late, need not. */
    Finding failuresDelivered() {
        Set<String> received = calls.stream()
                .filter(Hook.Call::wasAnswered)
                .map(Hook.Call::resultId)
                .collect(toSet());
        String flips = "result r JOIN dataset_check c ON c.id = r.check_id WHERE c.check_name = 'flip'";
        String earlier = "FROM result p WHERE p.check_id = r.check_id AND p.id < r.id";
        List<String> owed = metadata.column("SELECT r.id FROM " + flips + " AND (r.alert_tag = 'SENT' OR ("
                + "NOT EXISTS (SELECT 1 " + earlier
                + " AND p.execution_date > r.execution_date) AND (r.state = 'PASS') <>"
                + " COALESCE((SELECT p.state = 'PASS' " + earlier
                + " ORDER BY p.execution_date DESC LIMIT 1), TRUE)))");
        List<String> breaches =
                new ArrayList<>(metadata.column("SELECT CONCAT('result ', r.id, ' is ', r.alert_tag) FROM " + flips
                        + " AND r.alert_tag IN ('PENDING', 'FAILED')"));
        owed.stream()
                .filter(id -> !received.contains(id))
                .forEach(id -> breaches.add("result " + id + " never arrived"));
        return new Finding("Every failure and recovery was delivered", owed.size(), "alerts", breaches);
    }

    Finding repeatsKeepTheirKey() {
        Set<String> answered = calls.stream()
                .filter(Hook.Call::wasAnswered)
                .map(Hook.Call::key)
                .collect(toSet());
        List<Hook.Call> cutShort =
                calls.stream().filter(call -> !call.wasAnswered()).toList();
        Stream<String> lost = cutShort.stream()
                .filter(call -> !answered.contains(call.key()))
                .map(call -> call + " did not come again");
        Stream<String> rekeyed = calls.stream()
                .filter(call -> call.event().equals("failure") || call.event().equals("recovery"))
                .collect(groupingBy(Hook.Call::resultId, mapping(Hook.Call::key, toSet())))
                .entrySet()
                .stream()
                .filter(keys -> keys.getValue().size() > 1)
                .map(keys -> "result " + keys.getKey() + " came under the keys " + keys.getValue());
        return new Finding(
                "A killed monitor's alert came again, and each repeat had the same key",
                cutShort.size(),
                "killed in mid-send",
                Stream.concat(lost, rekeyed).toList());
    }

    Finding poisonEnds(int killed) {
        List<String> states = metadata.column("SELECT r.state FROM " + RESULTS + " WHERE c.check_name = 'endless'");
        return new Finding(
                "A run that keeps killing its worker ends as error",
                killed,
                "workers killed",
                states.equals(List.of("ERROR")) && killed <= MAX_TRIES
                        ? List.of()
                        : List.of("its results are " + states));
    }

    /** The source never fails, so only a run that has used up its tries may end without a verdict. */
    Finding errorsHadTheirTries() {
        return new Finding(
                "No run ended as error before its last try",
                metadata.count("(SELECT DISTINCT run_id FROM result WHERE state = 'ERROR') runs"),
                "with an error, the poisoned one included",
                metadata.column("SELECT CONCAT('result ', r.id, ': ', r.reason) FROM result r WHERE r.state = 'ERROR'"
                        + " AND (SELECT COUNT(*) FROM " + LEASES + ") < " + MAX_TRIES));
    }

    private static Map<String, Long> counts(List<String> texts) {
        Map<String, Long> counts = new HashMap<>();
        texts.forEach(text -> counts.merge(text, 1L, Long::sum));
        return counts;
    }
}
