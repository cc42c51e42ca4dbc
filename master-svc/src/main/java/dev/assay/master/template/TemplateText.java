package dev.assay.master.template;

import dev.assay.engine.yaml.YamlNode;
import dev.assay.engine.yaml.YamlNode.Entry;
import dev.assay.engine.yaml.YamlNode.Mapping;
import dev.assay.engine.yaml.YamlNode.Scalar;
import dev.assay.engine.yaml.YamlNode.Sequence;
import dev.assay.engine.yaml.YamlReader;
import dev.assay.engine.yaml.YamlWriter;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * SodaCL with blanks. It is read as YAML first, and blanks are filled within its scalars, so no value can change its
 * structure.
 */
final class TemplateText {
    static final String NAME = "[\\p{L}_][\\p{L}\\p{N}_]{0,63}";

    // Braces mean a map to YAML, so private-use characters stand in for them. The columns of errors stay right.
    private static final String OPEN = "\uE000\uE000";
    private static final String CLOSE = "\uE001\uE001";
    private static final Pattern WRITTEN = Pattern.compile("\\{\\{( *+" + NAME + " *+)}}");
    static final Pattern BLANK = Pattern.compile(OPEN + " *+(" + NAME + ") *+" + CLOSE);
    private static final Pattern SQL_KEY = Pattern.compile("(?is)(.*\\s)?(query|expression|condition)|filter|where");

    /** What a scalar is to SodaCL, which decides how a value is written in it. */
    enum Place {
        /** A check's own line, or a key. */
        LINE,
        SQL,
        /** A name, a pattern, a threshold or a listed value. */
        VALUE,
        /** The value of a variable, which the engine pastes elsewhere as it stands. */
        VARIABLE
    }

    private final String marked;
    private final YamlNode root;

    /** Throws {@link InvalidInput} for text that is not YAML. */
    TemplateText(String checkYml) {
        marked = WRITTEN.matcher(checkYml).replaceAll(OPEN + "$1" + CLOSE);
        root = YamlReader.read("", marked);
    }

    /** Those in comments do not count. */
    Set<String> blankNames() {
        Set<String> names = new LinkedHashSet<>();
        walk(root, Place.LINE, (scalar, place) -> {
            BLANK.matcher(scalar.text()).results().forEach(blank -> names.add(blank.group(1)));
            return scalar;
        });
        return names;
    }

    /** The text with a harmless word or number in each blank, line for line, to find the author's own errors. */
    String withSamples(Set<String> numbers) {
        return BLANK.matcher(marked).replaceAll(blank -> numbers.contains(blank.group(1)) ? "1" : sampleWord(blank));
    }

    /** Passes each scalar that has a blank through {@code filler}. */
    String fill(BiFunction<Scalar, Place, Scalar> filler) {
        return YamlWriter.write(walk(
                root,
                Place.LINE,
                (scalar, place) -> BLANK.matcher(scalar.text()).find() ? filler.apply(scalar, place) : scalar));
    }

    // The same for every spelling of one blank, since a whole file's sections must agree on their table.
    private static String sampleWord(MatchResult blank) {
        return "__" + blank.group(1) + "__";
    }

    private static YamlNode walk(YamlNode node, Place place, BiFunction<Scalar, Place, Scalar> change) {
        if (node instanceof Sequence list) {
            return new Sequence(
                    list.items().stream().map(item -> walk(item, place, change)).toList(),
                    list.flow(),
                    list.location());
        }
        if (node instanceof Mapping map) {
            return Mapping.of(map.entries().stream()
                    .map(entry -> new Entry(
                            change.apply(entry.key(), Place.LINE),
                            walk(entry.value(), below(entry.key().text().strip(), place), change)))
                    .toList());
        }
        return change.apply((Scalar) node, place);
    }

    private static Place below(String key, Place outer) {
        if (outer == Place.VARIABLE || key.equalsIgnoreCase("variables")) {
            return Place.VARIABLE;
        }
        if (key.toLowerCase(Locale.ROOT).matches("(?s)checks(\\s+for\\s.*)?")) {
            return Place.LINE;
        }
        return SQL_KEY.matcher(key).matches() ? Place.SQL : Place.VALUE;
    }
}
