package dev.assay.master.catalog;

import dev.assay.engine.source.SourceEngine;
import dev.assay.engine.source.SourceSettings;
import dev.assay.master.dispatch.WorkerLabels;
import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Times;
import dev.assay.master.schedule.Schedule;
import dev.assay.v1.DataSource;
import dev.assay.v1.Problem;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Checks a source as a user gave it, and fills in its defaults. */
final class SourceForm {
    private static final int MAX_IDENTIFIER = 128;
    private static final int MAX_HOST = 253;
    private static final int MAX_PORT = 65_535;
    private static final int MAX_PASSWORD = 4096;
    private static final int MAX_TOKEN = 16_384;
    private static final int MAX_CERTIFICATE = 200_000;
    private static final int MAX_DBS = 1000;
    private static final int MAX_CONCURRENCY = 1000;
    private static final Duration DEFAULT_QUERY_TIMEOUT = Duration.ofMinutes(10);
    private static final Duration MAX_QUERY_TIMEOUT = Duration.ofDays(1);

    private SourceForm() {}

    /** Only what a user may set is kept. The password is left as it was given. */
    static DataSource checked(DataSource given, Problems problems) {
        SourceEngine engine = engine(given, problems);
        DataSource.Builder source = DataSource.newBuilder()
                .setName(given.getName().strip())
                .setType(type(given, problems))
                .setEngineValue(given.getEngineValue())
                .setHost(given.getHost().strip())
                .setPort(given.getPort() == 0 ? engine.defaultPort() : given.getPort())
                .setUser(given.getUser())
                .setPasswordIsToken(given.getPasswordIsToken())
                .setTlsValue(given.getTlsValue() == 0 ? DataSource.Tls.PREFERRED_VALUE : given.getTlsValue())
                .setCaCert(given.getCaCert().strip())
                .setMaxConcurrency(
                        given.getMaxConcurrency() == 0
                                ? SourceSettings.DEFAULT_MAX_CONCURRENCY
                                : given.getMaxConcurrency())
                .setQueryTimeout(Times.duration(
                        given.hasQueryTimeout()
                                ? Duration.ofSeconds(given.getQueryTimeout().getSeconds())
                                : DEFAULT_QUERY_TIMEOUT))
                .setCatalog(given.getCatalog())
                .setDbName(given.getDbName())
                .addAllIncludeDbList(dbList("include_db_list", given.getIncludeDbListList(), problems))
                .addAllExcludeDbList(dbList("exclude_db_list", given.getExcludeDbListList(), problems))
                .addAllWorkerLabels(WorkerLabels.checked("worker_labels", given.getWorkerLabelsList(), problems))
                .setIsActive(!given.hasIsActive() || given.getIsActive())
                .setScheduleInterval(Schedule.checkedText(given.getScheduleInterval(), problems))
                .setCollectSamples(!given.hasCollectSamples() || given.getCollectSamples());
        if (given.hasPassword()) {
            source.setPassword(given.getPassword());
        }
        check(source.build(), engine, problems);
        return source.build();
    }

    /** Whether a stored password would go to another server or account, or travel less safely. */
    static boolean movesPassword(DataSource before, DataSource after) {
        return before.getEngine() != after.getEngine()
                || !before.getHost().equalsIgnoreCase(after.getHost())
                || before.getPort() != after.getPort()
                || !before.getUser().equals(after.getUser())
                || before.getPasswordIsToken() != after.getPasswordIsToken()
                || after.getTlsValue() < before.getTlsValue();
    }

    private static void check(DataSource source, SourceEngine engine, Problems problems) {
        problems.name("name", source.getName());
        problems.range("port", source.getPort(), 1, MAX_PORT);
        problems.required("user", source.getUser(), MAX_IDENTIFIER);
        problems.maxLength("password", source.getPassword(), source.getPasswordIsToken() ? MAX_TOKEN : MAX_PASSWORD);
        problems.range("max_concurrency", source.getMaxConcurrency(), 1, MAX_CONCURRENCY);
        problems.range("query_timeout", source.getQueryTimeout().getSeconds(), 1, MAX_QUERY_TIMEOUT.toSeconds());
        problems.maxLength("catalog", source.getCatalog(), MAX_IDENTIFIER);
        problems.maxLength("db_name", source.getDbName(), MAX_IDENTIFIER);
        if (source.getTls() == DataSource.Tls.UNRECOGNIZED) {
            problems.add("tls", Problem.Reason.INVALID, "must be disabled, preferred, required or verify");
        }
        if (engine == SourceEngine.POSTGRES && source.getCatalog().isBlank()) {
            problems.add(
                    "catalog",
                    Problem.Reason.REQUIRED,
                    "is required for postgres: it names the database, and db_name a schema in it");
        }
        if (engine == SourceEngine.TRINO && source.getCatalog().isBlank()) {
            problems.add("catalog", Problem.Reason.REQUIRED, "is required for trino, and db_name is a schema in it");
        }
        checkLogin(source, engine, problems);
        // The engine owns these two rules, since it is what hands the values to a driver.
        if (problems.required("host", source.getHost(), MAX_HOST)) {
            tryInEngine(
                    SourceSettings.builder(engine, source.getHost()), "host", Problem.Reason.INVALID_HOST, problems);
        }
        if (problems.maxLength("ca_cert", source.getCaCert(), MAX_CERTIFICATE)) {
            tryInEngine(
                    SourceSettings.builder(engine, "localhost").caCertificate(source.getCaCert()),
                    "ca_cert",
                    Problem.Reason.INVALID_CERTIFICATE,
                    problems);
        }
    }

    private static void tryInEngine(
            SourceSettings.Builder settings, String field, Problem.Reason reason, Problems problems) {
        try {
            settings.user("anyone").build();
        } catch (IllegalArgumentException e) {
            problems.add(field, reason, String.valueOf(e.getMessage()).replaceFirst("^" + field + " ", ""));
        }
    }

    private static void checkLogin(DataSource source, SourceEngine engine, Problems problems) {
        if (engine != SourceEngine.TRINO && source.getPasswordIsToken()) {
            problems.add("password_is_token", Problem.Reason.INVALID, "is only for trino");
        }
        if (engine == SourceEngine.TRINO
                && source.getTls() == DataSource.Tls.DISABLED
                && !source.getPassword().isEmpty()) {
            problems.add(
                    "tls",
                    Problem.Reason.INVALID,
                    "cannot be disabled with a password or a token, which Trino takes only over TLS");
        }
    }

    private static SourceEngine engine(DataSource given, Problems problems) {
        return switch (given.getEngine()) {
            case MYSQL -> SourceEngine.MYSQL;
            case POSTGRES -> SourceEngine.POSTGRES;
            case TRINO -> SourceEngine.TRINO;
            case STARROCKS -> SourceEngine.STARROCKS;
            case DORIS -> SourceEngine.DORIS;
            case ENGINE_UNSPECIFIED, UNRECOGNIZED -> {
                problems.add(
                        "engine", Problem.Reason.REQUIRED, "is required: mysql, postgres, trino, starrocks or doris");
                yield SourceEngine.MYSQL;
            }
        };
    }

    private static DataSource.Type type(DataSource given, Problems problems) {
        List<DataSource.Type> allowed = switch (given.getEngine()) {
            case MYSQL -> List.of(DataSource.Type.RDS);
            // Greenplum is the second.
            case POSTGRES -> List.of(DataSource.Type.RDS, DataSource.Type.MPP);
            case TRINO -> List.of(DataSource.Type.DATALAKE);
            case STARROCKS, DORIS -> List.of(DataSource.Type.MPP);
            case ENGINE_UNSPECIFIED, UNRECOGNIZED ->
                List.of(DataSource.Type.RDS, DataSource.Type.DATALAKE, DataSource.Type.MPP);
        };
        if (allowed.contains(given.getType())) {
            return given.getType();
        }
        if (given.getType() != DataSource.Type.TYPE_UNSPECIFIED) {
            problems.add(
                    "type",
                    Problem.Reason.INVALID,
                    allowed.stream()
                            .map(type -> type.name().toLowerCase(Locale.ROOT))
                            .collect(Collectors.joining(" or ", "must be ", " for this engine")));
        }
        return allowed.get(0);
    }

    private static List<String> dbList(String field, List<String> names, Problems problems) {
        if (problems.maxCount(field, names, MAX_DBS)) {
            IntStream.range(0, names.size())
                    .forEach(index -> problems.required(field + "[" + index + "]", names.get(index), MAX_IDENTIFIER));
        }
        return names.stream().distinct().toList();
    }
}
