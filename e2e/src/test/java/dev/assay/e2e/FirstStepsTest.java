package dev.assay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commonmark.node.FencedCodeBlock;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds the archive, and follows the first steps with it. Only their ports are changed, to free ones. */
@Tag("jvm")
class FirstStepsTest {
    /** Exit code 2 is the verdict that the page shows. */
    private static final String STOP_ON_ERROR = "trap '[[ $? == 2 ]] || exit 1' ERR\n";

    private final int port = Installation.freePorts();
    private final Markdown page = Markdown.read(Command.ROOT.resolve("docs/first-steps.md"));

    @TempDir
    Path folder;

    @Test
    void commandsWorkAsWrittenInAnArchiveThatIsUnpackedAnywhere() throws IOException {
        Path home = unpackArchive();
        Path work = Files.createDirectories(folder.resolve("我的 目录/bin")).getParent();
        Files.createSymbolicLink(work.resolve("bin/assay"), home.resolve("bin/assay"));
        Map<String, String> environment = Map.of(
                "ASSAY_CACHE", folder.resolve("cache").toString(),
                "ASSAY_DB_PROGRAM", databaseProgram(),
                "LC_ALL", "C");
        List<String> commands = blocks("sh").toList();
        Path log = folder.resolve("up.log");

        Process up = Command.builder(
                        environment, "bash", "-c", "exec " + commands.get(0).strip() + " --port " + port)
                .directory(work.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        String output;
        try {
            Installation.await()
                    .pollInterval(Duration.ofMillis(200))
                    .until(() -> !up.isAlive() || Files.readString(log).contains("Assay is ready"));
            assertThat(Files.readString(log)).contains("Assay is ready");
            String script = STOP_ON_ERROR + "cd \"$0\"\n" + String.join("", commands.subList(1, commands.size()));
            Command rest = Command.run(environment, "bash", "-c", script, work.toString())
                    .expect(0);
            output = Files.readString(log) + rest.out();
        } finally {
            up.destroy();
            up.onExit().join();
        }

        assertThat(up.exitValue()).isZero();
        assertThat(blocks("text").flatMap(String::lines))
                .isNotEmpty()
                .allSatisfy(line -> assertThat(output).containsPattern(pattern(line)));
        assertThat(Command.run(Map.of(), "find", folder.resolve("cache").toString(), "-name", "*.jsa", "-size", "+1M")
                        .out())
                .as("class data for a quick start")
                .isNotEmpty();
    }

    private Path unpackArchive() {
        Command unpacking = Command.run(Map.of(), "bash", "-ec", """
                archive=$("$0/bin/package" "$1")
                cd "$1"
                sha256sum --quiet --check "$archive.sha256"
                mkdir '解压 here'
                tar -xzf "$archive" -C '解压 here'
                chmod -R a-w '解压 here'
                echo "$PWD/解压 here"/assay-*
                """, Command.ROOT.toString(), folder.toString());
        return Path.of(unpacking.expect(0).out().strip());
    }

    /** The test's own cache is empty, and a server need not be fetched into it again. */
    private static String databaseProgram() {
        String named = System.getenv("ASSAY_DB_PROGRAM");
        return named != null
                ? named
                : Command.run(Map.of(), Command.ROOT.resolve("bin/provide").toString(), "database")
                        .expect(0)
                        .out()
                        .strip();
    }

    private Stream<String> blocks(String language) {
        return page.blocks().stream()
                .filter(block -> block.getInfo().equals(language))
                .map(FencedCodeBlock::getLiteral)
                .map(text -> Pattern.compile("\\b808(\\d)\\b")
                        .matcher(text)
                        .replaceAll(found -> Integer.toString(port + Integer.parseInt(found.group(1)))));
    }

    /** The page shows whole lines of output, with an ellipsis for what varies, and columns of any width. */
    private static String pattern(String line) {
        return Stream.of(line.strip().split(" +", -1))
                .map(word -> word.equals("…") ? ".+" : Pattern.quote(word))
                .collect(Collectors.joining(" +", "(?m)^ *", " *$"));
    }
}
