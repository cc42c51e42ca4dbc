package dev.assay.cli.up;

import dev.assay.cli.CommandFailure;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The checkout or the unpacked archive that the command belongs to, and where it keeps the services. */
public record Home(Path root) {
    private static final String PROVIDE = "bin/provide";

    /** {@code bin/assay} names the home. A native executable that was started directly lies somewhere inside it. */
    public static Home find() {
        String named = System.getProperty("assay.home");
        return named != null
                ? new Home(Path.of(named).toAbsolutePath())
                : executable().flatMap(Home::around).orElse(new Home(Path.of("").toAbsolutePath()));
    }

    static Optional<Home> around(Path file) {
        for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
            if (Files.isRegularFile(folder.resolve(PROVIDE))) {
                return Optional.of(new Home(folder));
            }
        }
        return Optional.empty();
    }

    /** The Java that runs this command. A native executable has none, and takes the one that bin/assay would. */
    public static Path java(Map<String, String> environment) {
        Stream<String> homes = Stream.of(System.getProperty("java.home", ""), environment.getOrDefault("JAVA_HOME", ""))
                .filter(home -> !home.isEmpty())
                .map(home -> home + "/bin");
        Stream<String> path = Stream.of(environment.getOrDefault("PATH", "").split(File.pathSeparator, -1));
        return Stream.concat(homes, path)
                .map(folder -> Path.of(folder, "java").toAbsolutePath())
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst()
                .orElseThrow(() -> new CommandFailure("the services' jars need Java 17 or later: install it,"
                        + " set JAVA_HOME, or run the native executables with --native"));
    }

    public Path jar(String module) {
        return root.resolve(isCheckout() ? module + "/target/quarkus-app" : "lib/" + module)
                .resolve("quarkus-run.jar");
    }

    Optional<Path> nativeImage(String module) throws IOException {
        Path folder = root.resolve(isCheckout() ? module + "/target" : "lib/" + module);
        if (!Files.isDirectory(folder)) {
            return Optional.empty();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith("-runner") && Files.isRegularFile(file))
                    .filter(Files::isExecutable)
                    .max(Comparator.comparingLong(file -> file.toFile().lastModified()));
        }
    }

    boolean isCheckout() {
        return Files.exists(root.resolve("pom.xml"));
    }

    /** Such an archive has no jars, so it needs no {@code --native}. */
    boolean isNativeArchive() {
        return !isCheckout() && Files.isRegularFile(root.resolve("lib/cli/assay"));
    }

    Path provide() {
        return root.resolve(PROVIDE);
    }

    /** Why these modules cannot be started, and the remedy. */
    String complaint(List<String> missing, boolean nativeImages) {
        String names = String.join(", ", missing);
        if (isCheckout()) {
            return "%s for %s. To build, run in %s: mvn package -DskipTests %s-am -pl %s"
                    .formatted(
                            nativeImages ? "--native: there is no executable target/*-runner" : "there is no build",
                            names,
                            root,
                            nativeImages ? "-Dnative " : "",
                            String.join(",", missing));
        }
        return nativeImages && !isNativeArchive()
                ? "--native: " + root + " has no native executables. Leave the option out, or use the native archive"
                : root.resolve("lib") + " lacks " + names + ". Unpack the whole archive, and run its bin/assay";
    }

    private static Optional<Path> executable() {
        try {
            return Optional.of(Path.of("/proc/self/exe").toRealPath());
        } catch (IOException notLinux) {
            return ProcessHandle.current().info().command().map(Path::of);
        }
    }
}
