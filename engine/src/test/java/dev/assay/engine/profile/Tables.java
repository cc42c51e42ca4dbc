package dev.assay.engine.profile;

import dev.assay.engine.check.Check;
import dev.assay.engine.check.Suite;
import dev.assay.engine.scan.Outcome;
import dev.assay.engine.scan.Scan;
import dev.assay.engine.scan.ScanOptions;
import dev.assay.engine.sodacl.StoredCheck;
import dev.assay.engine.sodacl.Variables;
import dev.assay.engine.source.Source;
import dev.assay.engine.source.TestSources;
import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import dev.assay.v1.Profile;
import dev.assay.v1.Suggestion;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;

/** A database of a test's own, in which it profiles tables and runs what is suggested. */
final class Tables implements AutoCloseable {
    final TestDatabase database;

    private final Source source;
    private final String db;

    Tables(TestServer server) {
        database = server.createDatabase();
        db = database.schema();
        source = new Source(TestSources.settings(database).database("").build());
    }

    Profile profile(String table, Instant now, int maxRows, String... masked) {
        return new Profiler(source.session(), Clock.fixed(now, ZoneOffset.UTC), maxRows)
                .profile(db, table, List.of(masked));
    }

    /** The suggestions that do not pass, each with what it found. */
    List<String> alarms(String table, List<Suggestion> suggestions, Instant now) {
        Variables variables = Variables.forRun(now, now, now, ZoneOffset.UTC);
        List<Check> checks = suggestions.stream()
                .map(suggestion -> StoredCheck.parse(suggestion.getCheckYml(), db, table, variables))
                .toList();
        return new Scan(Suite.of(checks), Map.of("tested", source), "tested", ScanOptions.DEFAULT.withDatabase(db))
                .run().stream()
                        .filter(outcome -> outcome.state() != Outcome.State.PASS)
                        .map(outcome -> outcome.state() + " " + outcome.name() + " " + outcome.reason())
                        .toList();
    }

    @Override
    public void close() {
        source.close();
        database.close();
    }
}
