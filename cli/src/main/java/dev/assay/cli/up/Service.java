package dev.assay.cli.up;

import dev.assay.cli.CommandFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The four services, and where the build leaves them. */
enum Service {
    MASTER("master-svc", 512),
    WORKER("worker-svc", 512),
    MONITOR("monitor-svc", 256),
    UI("ui-bff", 256);

    private final String module;
    private final int heapMegabytes;

    Service(String module, int heapMegabytes) {
        this.module = module;
        this.heapMegabytes = heapMegabytes;
    }

    static void requireBuilt(Path home, boolean nativeImages) throws IOException {
        List<String> missing = new ArrayList<>();
        for (Service service : values()) {
            if (nativeImages ? service.nativeImage(home).isEmpty() : !Files.exists(service.jar(home))) {
                missing.add(service.module);
            }
        }
        if (!missing.isEmpty()) {
            throw new CommandFailure("%s for %s. To build, run in %s: mvn package -DskipTests %s-am -pl %s"
                    .formatted(
                            nativeImages ? "--native: there is no executable target/*-runner" : "there is no build",
                            String.join(", ", missing),
                            home,
                            nativeImages ? "-Dnative " : "",
                            String.join(",", missing)));
        }
    }

    String heapFlag() {
        return "-Xmx" + heapMegabytes + "m";
    }

    Path jar(Path home) {
        return home.resolve(module).resolve("target/quarkus-app/quarkus-run.jar");
    }

    Optional<Path> nativeImage(Path home) throws IOException {
        Path target = home.resolve(module).resolve("target");
        if (!Files.isDirectory(target)) {
            return Optional.empty();
        }
        try (Stream<Path> files = Files.list(target)) {
            return files.filter(file -> file.toString().endsWith("-runner") && Files.isRegularFile(file))
                    .filter(Files::isExecutable)
                    .max(Path::compareTo);
        }
    }
}
