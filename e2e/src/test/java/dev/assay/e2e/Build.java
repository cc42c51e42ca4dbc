package dev.assay.e2e;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Which build is under test: the jars, or under {@code bin/test --native} the native executables. */
public final class Build {
    public static final boolean IS_NATIVE = Boolean.parseBoolean(System.getenv("ASSAY_TEST_NATIVE"));

    /** Starts a JVM a fifth sooner. Benchmarks, and the tests of the archive and the manifests, do without it. */
    public static final List<String> UNVERIFIED_CLASSES =
            IS_NATIVE ? List.of() : List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote");

    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    private Build() {}

    /** The {@code assay} command. */
    public static String assay() {
        return IS_NATIVE ? executable("cli-native") : ROOT.resolve("bin/assay").toString();
    }

    /** The arguments of an {@code assay up} of this build. */
    static String[] up(Path directory, int port, List<String> flags) {
        return Stream.of(
                        List.of("up", "--dir", directory.toString(), "--port", "" + port),
                        flags,
                        IS_NATIVE ? List.of("--native") : List.<String>of())
                .flatMap(List::stream)
                .toArray(String[]::new);
    }

    /** The command line that starts a module's service. */
    public static List<String> service(String module, int heapMegabytes) {
        String heap = "-Xmx" + heapMegabytes + "m";
        return IS_NATIVE
                ? List.of(executable(module), heap)
                : List.of(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-Xms96m",
                        heap,
                        "-jar",
                        ROOT.resolve(module + "/target/quarkus-app/quarkus-run.jar")
                                .toString());
    }

    static String executable(String module) {
        try (Stream<Path> files = Files.list(ROOT.resolve(module + "/target"))) {
            return files.map(Path::toString)
                    .filter(file -> file.endsWith("-runner"))
                    .max(Comparator.naturalOrder())
                    .orElseThrow(() -> new IllegalStateException(module + " has no executable: run bin/build-native"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
