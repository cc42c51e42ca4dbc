package dev.assay.e2e;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;

/** A page of the manual, read as GitHub shows it. */
record Markdown(String source, Node document) {
    private static final Pattern HTML_ANCHOR = Pattern.compile("<a (?:id|name)=\"([^\"]+)\"");

    static Markdown read(Path file) {
        try {
            String source = Files.readString(file);
            return new Markdown(source, Parser.builder().build().parse(source));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<String> links() {
        return Stream.concat(
                        all(Link.class).map(Link::getDestination),
                        all(Image.class).map(Image::getDestination))
                .toList();
    }

    List<FencedCodeBlock> blocks() {
        return all(FencedCodeBlock.class).toList();
    }

    List<String> headings() {
        return all(Heading.class)
                .map(heading -> walk(heading).map(Markdown::literal).collect(Collectors.joining()))
                .toList();
    }

    Set<String> anchors() {
        Set<String> anchors = new HashSet<>();
        for (String heading : headings()) {
            String slug = heading.toLowerCase(Locale.ROOT)
                    .replaceAll("[^\\p{L}\\p{N}_ -]", "")
                    .replace(' ', '-');
            String anchor = slug;
            for (int repeat = 1; !anchors.add(anchor); repeat++) {
                anchor = slug + "-" + repeat;
            }
        }
        HTML_ANCHOR.matcher(source).results().forEach(found -> anchors.add(found.group(1)));
        return anchors;
    }

    private <T extends Node> Stream<T> all(Class<T> type) {
        return walk(document).filter(type::isInstance).map(type::cast);
    }

    private static Stream<Node> walk(Node node) {
        return Stream.concat(
                Stream.of(node),
                Stream.iterate(node.getFirstChild(), child -> child != null, Node::getNext)
                        .flatMap(Markdown::walk));
    }

    private static String literal(Node node) {
        if (node instanceof Text text) {
            return text.getLiteral();
        }
        return node instanceof Code code ? code.getLiteral() : "";
    }
}
