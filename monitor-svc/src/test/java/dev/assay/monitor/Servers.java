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

    @Override
    public Map<String, String> start() {
        database = TestServer.MYSQL.createDatabase();
        mailpit = Mailpit.start();
        Map<String, String> settings = new HashMap<>(database.asMetadataEnvironment());
        settings.putAll(mailpit.asMonitorEnvironment());
        settings.put("ASSAY_ENCRYPTION_KEY", Base64.getEncoder().encodeToString(new byte[32]));
        settings.put("ASSAY_PUBLIC_URL", "https://assay.example.com/");
        return settings;
    }

    @Override
    public void inject(TestInjector injector) {
        injector.injectIntoFields(database, new TestInjector.MatchesType(TestDatabase.class));
        injector.injectIntoFields(mailpit, new TestInjector.MatchesType(Mailpit.class));
    }

    @Override
    public void stop() {
        if (mailpit != null) {
            mailpit.close();
        }
        if (database != null) {
            database.close();
        }
    }
}
