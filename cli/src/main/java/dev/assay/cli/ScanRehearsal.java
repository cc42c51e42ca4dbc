package dev.assay.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Runs a scan as far as it goes without a database, for {@link Warmup}. Loading a class puts only that class in the
 * archive; running it adds its lambdas, which otherwise cost a short scan more than all its classes.
 */
final class ScanRehearsal {
    private static final String CHECKS = """
            variables: {least: 1}
            filter t [f]: {where: a = 1}
            configurations for t: {missing values for a: ['']}
            checks for t [f]:
              - row_count > ${least}
              - missing_percent(a): {name: n, warn: when between 1 and 2, attributes: {a: b}}
              - invalid_count(a) = 0: {valid values: [a, 1], valid format: email, valid min: 1, filter: a = 1}
              - max(a) < 1
              - duplicate_count(a) = 0
              - freshness(a) < 1d
              - values in (a) must exist in u (a)
              - failed rows: {fail condition: a = 1}
              - schema: {fail: {when required column missing: [a]}}
            """;

    private ScanRehearsal() {}

    static void run(PrintWriter silent) throws IOException {
        Path folder = Files.createTempDirectory("assay-rehearsal");
        Path checks = Files.writeString(folder.resolve("checks.yml"), CHECKS);
        Path configuration = folder.resolve("configuration.yml");
        Path results = folder.resolve("results.json");
        try (ServerSocket server = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            Thread hangingUp = new Thread(() -> hangUpOnEveryone(server));
            hangingUp.setDaemon(true);
            hangingUp.start();
            for (String type : List.of("mysql", "postgres")) {
                Files.writeString(
                        configuration,
                        "data_source s: {type: %s, host: '%s', port: %s, username: u, password: '${p}', database: d}"
                                .formatted(type, server.getInetAddress().getHostAddress(), server.getLocalPort()));
                Assay.execute(
                        silent,
                        silent,
                        "scan",
                        "-d",
                        "s",
                        "-c",
                        configuration.toString(),
                        "-v",
                        "p=p",
                        "-srf",
                        results.toString(),
                        checks.toString());
            }
        } finally {
            for (Path path : List.of(checks, configuration, results, folder)) {
                Files.deleteIfExists(path);
            }
        }
    }

    private static void hangUpOnEveryone(ServerSocket server) {
        try {
            while (true) {
                server.accept().close();
            }
        } catch (IOException expected) {
            // The rehearsal has ended, and closed the server.
        }
    }
}
