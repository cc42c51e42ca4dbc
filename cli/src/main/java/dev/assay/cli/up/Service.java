package dev.assay.cli.up;

import dev.assay.cli.CommandFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** The four services. */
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

    static void requireBuilt(Home home, boolean nativeImages) throws IOException {
        List<String> missing = new ArrayList<>();
        for (Service service : values()) {
            if (nativeImages ? home.nativeImage(service.module).isEmpty() : !Files.exists(home.jar(service.module))) {
                missing.add(service.module);
            }
        }
        if (!missing.isEmpty()) {
            throw new CommandFailure(home.complaint(missing, nativeImages));
        }
    }

    String module() {
        return module;
    }

    String heapFlag() {
        return "-Xmx" + heapMegabytes + "m";
    }
}
