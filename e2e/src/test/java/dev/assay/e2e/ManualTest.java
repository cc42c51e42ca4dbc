package dev.assay.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManualTest {
    private static final Path DOCS = Command.ROOT.resolve("docs");
    private static final Set<String> NOT_OURS = Set.of(".git", ".assay", "node_modules", "target", "test-results");

    @Test
    void everyLinkAndAnchorLeadsSomewhere() {
        List<Path> pages = pagesUnder(Command.ROOT).toList();

        assertThat(pages).contains(Command.ROOT.resolve("README.md"), DOCS.resolve("checks/README.md"));
        assertThat(brokenLinks(pages)).isEmpty();
    }

    @Test
    void linkToNoFileOrNoHeadingIsFound(@TempDir Path folder) throws IOException {
        Path page = Files.writeString(folder.resolve("a.md"), """
                # The `up` command
                # 下一步
                [a](#the-up-command) [b](a.md#下一步) [c](https://example.com) `[d](code.md)` [e](#down) ![f](f.png)
                """);

        assertThat(brokenLinks(List.of(page))).containsExactly(page + ": #down", page + ": f.png");
    }

    @Test
    void indexListsEveryPage() {
        List<String> listed = Markdown.read(DOCS.resolve("README.md")).links();

        assertThat(Stream.of(DOCS.toFile().list()).filter(name -> name.endsWith(".md") && !name.equals("README.md")))
                .isSubsetOf(listed);
    }

    @Test
    void commandLinePageNamesEveryCommand() {
        String help = Command.run(Map.of(), Command.ASSAY, "--help").expect(0).out();
        List<String> commands = Pattern.compile("(?m)^  (\\w+) ")
                .matcher(help)
                .results()
                .map(line -> "`" + line.group(1) + "`")
                .toList();

        assertThat(commands).contains("`up`");
        assertThat(Markdown.read(DOCS.resolve("cli.md")).source()).contains(commands);
    }

    @Test
    void chineseFirstStepsHaveTheSameCommandsOutputAndLinks() {
        Markdown english = Markdown.read(DOCS.resolve("first-steps.md"));
        Markdown chinese = Markdown.read(DOCS.resolve("first-steps.zh.md"));

        assertThat(chinese.blocks())
                .usingRecursiveFieldByFieldElementComparatorOnFields("info", "literal")
                .containsExactlyElementsOf(english.blocks());
        assertThat(chinese.headings()).hasSameSizeAs(english.headings());
        // The first link of each leads to the other.
        assertThat(chinese.links().stream().skip(1))
                .containsExactlyElementsOf(english.links().stream().skip(1).toList());
    }

    /** Links to other sites are not followed, since a test must not depend on them. */
    private static List<String> brokenLinks(List<Path> pages) {
        Map<Path, Set<String>> anchors = new HashMap<>();
        List<String> broken = new ArrayList<>();
        for (Path page : pages) {
            for (String link : Markdown.read(page).links()) {
                URI address = URI.create(link);
                if (address.isAbsolute()) {
                    continue;
                }
                Path target = address.getPath().isEmpty() ? page : page.resolveSibling(address.getPath());
                String anchor = address.getFragment();
                if (!Files.exists(target)
                        || (anchor != null
                                && !anchors.computeIfAbsent(
                                                target,
                                                file -> Markdown.read(file).anchors())
                                        .contains(anchor))) {
                    broken.add(page + ": " + link);
                }
            }
        }
        return broken;
    }

    private static Stream<Path> pagesUnder(Path path) {
        File[] children = path.toFile().listFiles(child -> !NOT_OURS.contains(child.getName()));
        return children == null
                ? Stream.of(path).filter(file -> file.toString().endsWith(".md"))
                : Stream.of(children).map(File::toPath).flatMap(ManualTest::pagesUnder);
    }
}
