package dev.assay.monitor;

import dev.assay.testkit.Mailpit;
import dev.assay.testkit.TestDatabase;
import dev.assay.testkit.TestServer;
import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;

/** The database and the SMTP server of the one monitor that all tests share. */
public class Servers implements QuarkusTestResourceLifecycleManager {
    private TestDatabase database;
    private Mailpit mailpit;
    private FullMailboxes fullMailboxes;

    @Override
    public Map<String, String> start() {
        database = TestServer.MYSQL.createDatabase();
        mailpit = Mailpit.start();
        Map<String, String> settings = new HashMap<>(database.asMetadataEnvironment());
        settings.putAll(mailpit.asMonitorEnvironment());
        fullMailboxes = new FullMailboxes(Integer.parseInt(settings.getOrDefault("ASSAY_SMTP_PORT", "")));
        settings.put("ASSAY_SMTP_PORT", Integer.toString(fullMailboxes.port()));
        settings.put("ASSAY_ENCRYPTION_KEY", Base64.getEncoder().encodeToString(new byte[32]));
        settings.put("ASSAY_PUBLIC_URL", "https://assay.example.com/");
        return settings;
    }

    @Override
    public void inject(TestInjector injector) {
        injector.injectIntoFields(database, new TestInjector.MatchesType(TestDatabase.class));
        injector.injectIntoFields(mailpit, new TestInjector.MatchesType(Mailpit.class));
        injector.injectIntoFields(fullMailboxes, new TestInjector.MatchesType(FullMailboxes.class));
    }

    @Override
    public void stop() {
        if (mailpit != null) {
            fullMailboxes.close();
            mailpit.close();
        }
        if (database != null) {
            database.close();
        }
    }
}
