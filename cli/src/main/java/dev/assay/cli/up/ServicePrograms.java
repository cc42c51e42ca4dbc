package dev.assay.cli.up;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** How the services are started, as jars or as native executables. */
record ServicePrograms(Home home, boolean nativeImages, Path temporary, Environments environments) {
    private static final Duration GRACE = Duration.ofSeconds(15);
    private static final Duration DRAIN = Duration.ofSeconds(40);

    /** Several JVMs share a small machine, and the heavy work is the source's: a quick start counts for most. */
    private static final List<String> JVM_FLAGS = List.of(
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-XX:+ExitOnOutOfMemoryError",
            "-Xms96m",
            "-Dfile.encoding=UTF-8");

    Program master() throws IOException {
        return program(
                "master",
                Service.MASTER,
                environments.master(),
                addresses().host(),
                addresses().master());
    }

    Program monitor() throws IOException {
        return program(
                "monitor",
                Service.MONITOR,
                environments.monitor(),
                Addresses.LOOPBACK,
                addresses().monitor());
    }

    Program ui() throws IOException {
        return program(
                "ui-bff",
                Service.UI,
                environments.ui(),
                addresses().host(),
                addresses().ui());
    }

    Program worker(int number) throws IOException {
        return program(
                "worker-" + number,
                Service.WORKER,
                environments.worker(number),
                Addresses.LOOPBACK,
                addresses().worker(number));
    }

    private Addresses addresses() {
        return environments.addresses();
    }

    private Program program(String name, Service service, Map<String, String> environment, String host, int port)
            throws IOException {
        List<String> command = new ArrayList<>();
        command.add(
                nativeImages
                        ? home.nativeImage(service.module()).orElseThrow().toString()
                        : Home.java(environments.outer()).toString());
        command.add("-Djava.io.tmpdir=" + temporary);
        command.add(service.heapFlag());
        List<String> extra = Stream.of(environments
                        .outer()
                        .getOrDefault("ASSAY_SERVICE_JAVA_OPTS", "")
                        .split("\\s+", -1))
                .filter(option -> !option.isEmpty())
                .toList();
        if (nativeImages) {
            // A native executable knows properties and heap sizes, but few of the JVM's other flags.
            extra.stream()
                    .filter(option -> option.startsWith("-D") || option.startsWith("-Xm"))
                    .forEach(command::add);
        } else {
            command.addAll(JVM_FLAGS);
            command.addAll(extra);
            command.addAll(List.of("-jar", home.jar(service.module()).toString()));
        }
        return new Program(
                name,
                List.copyOf(command),
                environment,
                port == 0 ? () -> true : new HealthProbe(host, port, environment),
                service == Service.WORKER ? DRAIN : GRACE);
    }
}
