package dev.assay.cli.up;

import dev.assay.cli.CommandFailure;
import dev.assay.cli.client.Master;
import dev.assay.cli.demo.Demo;
import dev.assay.cli.demo.Shop;
import dev.assay.cli.up.Supervisor.Tier;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The steps of a start, in order. */
record Installation(Options options, StateDirectory state, Supervisor supervisor, PrintWriter progress) {
    /** Written when the demo is complete. It holds the port under which the shop is known to the master. */
    private static final String DEMO_FILE = "demo.port";

    record Options(
            Home home,
            Map<String, String> environment,
            Addresses addresses,
            int workers,
            boolean demo,
            boolean nativeImages,
            boolean rotatesKey) {}

    void start() throws IOException, InterruptedException, SQLException {
        Addresses addresses = options.addresses();
        Optional<DatabaseAccount> outside = DatabaseAccount.outside(options.environment());
        Optional<String> demoPort = state.read(DEMO_FILE);
        // The shop is never put into a user's own server.
        boolean needsPrivateDatabase = outside.isEmpty() || options.demo() || demoPort.isPresent();

        supervisor.stopLeftovers();
        addresses.requireFree(options.workers(), needsPrivateDatabase);
        outside.ifPresent(DatabaseAccount::requireUsable);
        if (options.rotatesKey()) {
            Secrets.rotateKey(state);
        }
        Secrets secrets = Secrets.load(state, options.environment());
        secrets.warningAbout(options.environment()).ifPresent(progress::println);
        PrivateDatabase database = new PrivateDatabase(state, secrets, addresses.database());
        Environments environments =
                new Environments(options.environment(), addresses, secrets, outside.orElse(database.metadata()));

        if (needsPrivateDatabase) {
            database.start(supervisor, options.environment(), progress);
            database.emptyIfUnused();
        }
        List<Child> services = startServices(environments);
        boolean makesDemo = options.demo() && demoPort.isEmpty();
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        if (makesDemo) {
            try (Connection connection = database.admin().connect()) {
                Shop.create(connection, secrets.demoPassword(), today);
            }
        }
        supervisor.awaitReady(services);
        database.markUsed();

        String port = Integer.toString(addresses.database());
        if (makesDemo) {
            progress.println("Running the demo's checks over the last " + Shop.DAYS + " days");
            try (Master master = connect(environments);
                    Connection connection = database.admin().connect()) {
                new Demo(master, addresses.database(), secrets.demoPassword()).install(connection, today);
            }
            state.write(DEMO_FILE, port);
        } else if (demoPort.isPresent() && !demoPort.get().equals(port)) {
            try (Master master = connect(environments)) {
                new Demo(master, addresses.database(), secrets.demoPassword()).followPort();
                state.write(DEMO_FILE, port);
            } catch (CommandFailure e) {
                progress.println("warning: the demo's source still has its old port: " + e.getMessage());
            }
        }
    }

    private List<Child> startServices(Environments environments) throws IOException {
        progress.println("Starting the services. Their logs are in " + state.resolve("logs"));
        ServicePrograms programs =
                new ServicePrograms(options.home(), options.nativeImages(), state.resolve("tmp"), environments);
        List<Child> services = new ArrayList<>();
        services.add(supervisor.start(Tier.SERVERS, programs.master()));
        services.add(supervisor.start(Tier.SERVERS, programs.monitor()));
        services.add(supervisor.start(Tier.CLIENTS, programs.ui()));
        for (int number = 1; number <= options.workers(); number++) {
            services.add(supervisor.start(Tier.CLIENTS, programs.worker(number)));
        }
        return services;
    }

    private Master connect(Environments environments) {
        String token = environments
                .secrets()
                .adminToken()
                .orElseThrow(() -> new CommandFailure("the demo needs a token in " + state.resolve("admin.token")));
        return Master.connect(environments.server(), token, options.environment());
    }
}
