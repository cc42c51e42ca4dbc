package dev.assay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The scripts, in a checkout in which nothing has been built. */
@Tag("jvm")
class LauncherTest {
    @TempDir
    Path checkout;

    @BeforeEach
    void copyScripts() {
        Command.run(
                        Map.of(),
                        "sh",
                        "-c",
                        "cd \"$0\" && cp -R bin pom.xml README.md \"$1\"",
                        Command.ROOT.toString(),
                        checkout.toString())
                .expect(0);
    }

    @Test
    void doctorNamesTheBuildToolsThatAreMissing() {
        Command doctor = run(Map.of("JAVA_HOME", checkout.toString(), "MVN", "no-such-maven"), "bin/assay", "doctor");

        assertThat(doctor.expect(3).out())
                .containsPattern("missing +JDK .*has no bin/java")
                .containsPattern("missing +Maven .*Install Maven")
                .containsPattern("ok +Node.js");
    }

    @Test
    void oldJavaIsAnErrorAndNoVerdict() throws IOException {
        program("jdk/bin/java", "echo 'openjdk version \"11.0.2\" 2019-01-15' >&2");

        Command scan = run(Map.of("JAVA_HOME", checkout.resolve("jdk").toString()), "bin/assay", "scan");

        assertThat(scan.expect(3).err()).contains("is version 11.0.2", "Java 17");
    }

    /** Scripts stand in for the executables here, which take minutes to build. */
    @Test
    void nativeArchiveKeepsLibrariesBesideTheirExecutablesAndNeedsNoJava() throws IOException {
        run(Map.of("MVN", "no-such-maven"), "bin/package", "--native").expect(3);
        assertThat(checkout.resolve("target/dist")).isEmptyDirectory();
        String version =
                Command.run(Map.of(), Command.ASSAY, "--version").expect(0).out();
        for (String module : List.of("cli-native", "master-svc", "worker-svc", "monitor-svc", "ui-bff")) {
            program(module + "/target/any-runner", "test -f \"${0%/*}/libzip.so\" && echo " + version);
            Files.createFile(checkout.resolve(module + "/target/libzip.so"));
        }

        String archive =
                run(Map.of(), "bin/package", "--native").expect(0).out().strip();

        String files = Command.run(Map.of(), "tar", "-xvzf", archive, "-C", checkout.toString())
                .out();
        assertThat(files).contains("/lib/worker-svc/assay-worker-runner", "/lib/worker-svc/libzip.so");
        String home = Path.of(archive).getFileName().toString().replace(".tar.gz", "");
        assertThat(run(Map.of("JAVA_HOME", checkout.toString()), home + "/bin/assay", "--version")
                        .out())
                .isEqualTo(version);
    }

    private Command run(Map<String, String> environment, String script, String... arguments) {
        return Command.run(environment, checkout.resolve(script).toString(), arguments);
    }

    private void program(String name, String script) throws IOException {
        Path file = checkout.resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, "#!/bin/sh\n" + script + "\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
    }
}
