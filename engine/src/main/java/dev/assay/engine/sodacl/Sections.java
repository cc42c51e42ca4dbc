package dev.assay.engine.sodacl;

import dev.assay.engine.yaml.Hints;
import dev.assay.engine.yaml.YamlNode.Entry;
import dev.assay.engine.yaml.YamlNode.Scalar;
import dev.assay.engine.yaml.YamlNode.Sequence;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The names of SodaCL's sections, those that Assay does not run included. */
final class Sections {
    private static final List<String> SECTIONS = List.of(
            "checks for", "configurations for", "for each dataset", "for each table", "variables", "checks", "filter");
    private static final List<String> WITHOUT_CHECKS =
            List.of("profile columns", "discover datasets", "discover tables", "sample datasets", "sample tables");
    private static final List<String> NOT_RUN = List.of("automated monitoring", "for each column", "reconciliation");

    private Sections() {}

    static boolean isSection(Entry entry) {
        Cursor key = new Cursor(entry.key());
        if (key.accept(FunnelKeys.LINE) && key.atEnd()) {
            return false;
        }
        Cursor header = new Cursor(entry.key());
        return (entry.value() instanceof Sequence)
                || Stream.of(SECTIONS, WITHOUT_CHECKS, NOT_RUN)
                        .flatMap(List::stream)
                        .anyMatch(header::sees);
    }

    /** Warns of a section that holds no checks, and refuses any other that the parser does not know. */
    static void passOver(Cursor header, Scalar key, SourceFile file) {
        for (String name : WITHOUT_CHECKS) {
            if (header.sees(name)) {
                file.notice(key, "Assay does not run '" + name + "' in a scan, so this section has no effect");
                return;
            }
        }
        for (String name : NOT_RUN) {
            if (header.sees(name)) {
                throw key.error("Assay does not run '" + name + "' sections");
            }
        }
        String[] words = header.rest().split(" ", 4);
        String hint = Hints.punctuation(key.text());
        for (int count = words.length; count > 0 && hint.isEmpty(); count--) {
            hint = Hints.didYouMean(String.join(" ", Arrays.copyOf(words, count)), SECTIONS);
        }
        throw key.error("Unknown section " + Hints.quote(key.text())
                + (hint.isEmpty() ? ". Checks stand under 'checks for TABLE:'" : hint));
    }
}
