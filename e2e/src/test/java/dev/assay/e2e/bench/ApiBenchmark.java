package dev.assay.e2e.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;

/** What {@code bin/bench-api} runs against its {@code assay up}. The arguments are its folder, its port and the rounds. */
public final class ApiBenchmark {
    private ApiBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        Path directory = Path.of(arguments[0]);
        int port = Integer.parseInt(arguments[1]);
        try (Connection metadata = DriverManager.getConnection(
                "jdbc:mariadb://127.0.0.1:" + (port + 2) + "/assay?allowPublicKeyRetrieval=true",
                "assay",
                Files.readString(directory.resolve("secrets/db.password")).strip())) {
            LargeMetadata.fill(metadata);
        }
        int rounds = Integer.parseInt(arguments[2]);
        if (rounds == 0) {
            return;
        }
        PageTimes times = new PageTimes(
                "http://127.0.0.1:" + port + "/api/v1",
                Files.readString(directory.resolve("admin.token")).strip());
        times.measure(rounds);
        System.out.print(times.table());
        if (!times.meetTarget()) {
            System.err.println("A view's p95 is not under " + PageTimes.TARGET_MILLISECONDS + " ms");
            System.exit(1);
        }
    }
}
