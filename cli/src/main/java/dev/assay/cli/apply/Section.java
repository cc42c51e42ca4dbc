package dev.assay.cli.apply;

import com.google.protobuf.Duration;
import com.google.protobuf.ProtocolMessageEnum;
import dev.assay.cli.TypedDurations;
import dev.assay.engine.yaml.Fields;
import dev.assay.engine.yaml.Hints;
import dev.assay.engine.yaml.YamlNode;
import dev.assay.engine.yaml.YamlNode.Scalar;
import dev.assay.v1.SecretName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One map of an {@code assay.yml}. It fills variables in the values that it reads, and notes where each stands. */
final class Section {
    private static final Pattern VARIABLE = Pattern.compile("\\$(\\$?)\\{\\s*([A-Za-z_]\\w*)\\s*}");
    private static final Pattern OPTIONAL_VARIABLE = Pattern.compile("\\$\\{\\?\\s*([A-Za-z_]\\w*)\\s*}");
    private static final Map<String, String> SYNONYMS =
            Map.of("mariadb", "mysql", "postgresql", "postgres", "false", "disabled", "off", "disabled");

    private final Fields fields;
    private final String prefix;
    private final Reading reading;
    private final Places places;

    Section(YamlNode node, String what, String prefix, Reading reading) {
        this.fields = node.asFields(what);
        this.prefix = prefix;
        this.reading = reading;
        this.places = reading.places();
    }

    /** What to write so that it is read as {@code text}. */
    static String escape(String text) {
        return VARIABLE.matcher(text).replaceAll(variable -> Matcher.quoteReplacement("$" + variable.group()));
    }

    /** Whether the key is there, if only with nothing after it. */
    boolean has(String key) {
        return fields.get(key).isPresent();
    }

    /** The value as written. A key with nothing after it counts as left out. */
    Optional<YamlNode> verbatim(String key) {
        Optional<YamlNode> value = fields.get(key);
        value.ifPresent(node -> places.add(prefix + key, node));
        return value.filter(node -> !node.isNull());
    }

    /** Lets the master's name for a field lead to a key that is spelled otherwise here. */
    void alias(String key, String field) {
        fields.get(key).ifPresent(node -> places.add(prefix + field, node));
    }

    void require(String... keys) {
        for (String key : keys) {
            YamlNode value = fields.require(key);
            if (value.isNull()) {
                throw value.error("'" + key + "' has no value");
            }
        }
    }

    void refuseOthers() {
        fields.refuseOthers();
    }

    Optional<String> text(String key) {
        return scalar(key).map(Scalar::text);
    }

    /** Text in which no variable is filled. */
    Optional<String> literal(String key) {
        return verbatim(key).map(node -> node.asText("'" + key + "'"));
    }

    /** A name or an owner. */
    String label(String text) {
        return reading.exactNames() ? text : Labels.plain(text);
    }

    /** A secret, which is left out if it is <code>${?NAME}</code> and that variable is unset or empty. */
    Optional<String> secret(String key, String kind, String name) {
        Optional<Scalar> written = verbatim(key).map(node -> node.asScalar("'" + key + "'"));
        Matcher optional = OPTIONAL_VARIABLE.matcher(written.map(Scalar::text).orElse(""));
        if (!optional.matches()) {
            return text(key);
        }
        String value = reading.environment().getOrDefault(optional.group(1), "");
        if (!value.isEmpty()) {
            return Optional.of(value);
        }
        SecretName secret = SecretName.newBuilder()
                .setKind(kind)
                .setName(name.strip())
                .setField(key)
                .build();
        reading.unsetSecrets()
                .add(new Reading.UnsetSecret(
                        secret, optional.group(1), written.orElseThrow().location()));
        return Optional.empty();
    }

    Optional<Integer> integer(String key, int least, int most) {
        return scalar(key).map(value -> value.asInteger("'" + key + "'", least, most));
    }

    Optional<Boolean> bool(String key) {
        return scalar(key).map(value -> value.asBoolean("'" + key + "'"));
    }

    Optional<List<String>> texts(String key) {
        return verbatim(key)
                .map(list -> items(key, list).stream()
                        .map(item ->
                                fill(item.asScalar("An item of '" + key + "'")).text())
                        .toList());
    }

    /** A list, which may be left out, or be written without brackets if it has one item. */
    List<String> oneOrMore(String key) {
        return scalars(key).stream().map(Scalar::text).toList();
    }

    /** A map whose keys are the user's own. */
    Map<String, String> textsByKey(String key) {
        Map<String, String> texts = new LinkedHashMap<>();
        for (YamlNode.Entry entry :
                verbatim(key).map(map -> map.asEntries("'" + key + "'")).orElse(List.of())) {
            String name = entry.key().text();
            if (texts.put(name, fill(entry.value().asScalar(Hints.quote(name))).text()) != null) {
                throw entry.key().error(Hints.quote(name) + " occurs twice in '" + key + "'");
            }
        }
        return texts;
    }

    <E extends Enum<E> & ProtocolMessageEnum> Optional<E> choice(String key, E[] values) {
        return scalar(key).map(value -> choose(key, value, values));
    }

    /** Written as for {@link #oneOrMore}. */
    <E extends Enum<E> & ProtocolMessageEnum> List<E> choices(String key, E[] values) {
        return scalars(key).stream().map(value -> choose(key, value, values)).toList();
    }

    Optional<Duration> duration(String key) {
        return scalar(key)
                .map(value -> Duration.newBuilder()
                        .setSeconds(TypedDurations.parse(value.text())
                                .orElseThrow(
                                        () -> value.error("'" + key + "' " + TypedDurations.complaint(value.text())))
                                .toSeconds())
                        .build());
    }

    Optional<Section> section(String key) {
        return verbatim(key).map(node -> new Section(node, "'" + key + "'", prefix + key + ".", reading));
    }

    <T> List<T> each(String key, String what, Function<Section, T> reader) {
        List<T> read = new ArrayList<>();
        for (YamlNode item : verbatim(key).map(list -> items(key, list)).orElse(List.of())) {
            read.add(reader.apply(new Section(item, what, prefix + key + "[" + read.size() + "].", reading)));
        }
        return read;
    }

    private List<YamlNode> items(String key, YamlNode list) {
        List<YamlNode> items = list.asList("'" + key + "'");
        for (int index = 0; index < items.size(); index++) {
            places.add(prefix + key + "[" + index + "]", items.get(index));
        }
        return items;
    }

    private List<Scalar> scalars(String key) {
        return verbatim(key).stream()
                .flatMap(node -> node instanceof Scalar ? Stream.of(node) : items(key, node).stream())
                .map(item -> fill(item.asScalar("An item of '" + key + "'")))
                .toList();
    }

    private static <E extends Enum<E> & ProtocolMessageEnum> E choose(String key, Scalar given, E[] values) {
        Map<String, E> choices = new LinkedHashMap<>();
        for (E value : values) {
            if (!value.name().equals("UNRECOGNIZED") && value.getNumber() != 0) {
                choices.put(value.name().toLowerCase(Locale.ROOT), value);
            }
        }
        String word = given.text().strip().toLowerCase(Locale.ROOT);
        E chosen = choices.get(SYNONYMS.getOrDefault(word, word));
        if (chosen == null) {
            throw given.error("'" + key + "' must be one of " + String.join(", ", choices.keySet()) + ", not "
                    + Hints.quote(given.text()) + Hints.didYouMean(word, choices.keySet()));
        }
        return chosen;
    }

    private Optional<Scalar> scalar(String key) {
        return verbatim(key).map(value -> fill(value.asScalar("'" + key + "'")));
    }

    /** After parsing, so that a password with a quote, a colon or a hash in it stays one value. */
    private Scalar fill(Scalar written) {
        String text = VARIABLE.matcher(written.text()).replaceAll(variable -> {
            String value = variable.group(1).isEmpty()
                    ? reading.environment().get(variable.group(2))
                    : variable.group().substring(1);
            if (value == null) {
                throw written.error("The environment variable " + variable.group(2) + " is not set");
            }
            return Matcher.quoteReplacement(value);
        });
        return new Scalar(text, false, written.location());
    }
}
