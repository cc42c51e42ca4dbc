package dev.assay.cli.apply;

import com.google.protobuf.Duration;
import com.google.protobuf.ProtocolMessageEnum;
import dev.assay.engine.yaml.YamlNode;
import dev.assay.engine.yaml.YamlNode.Entry;
import dev.assay.engine.yaml.YamlNode.Mapping;
import dev.assay.engine.yaml.YamlNode.Scalar;
import dev.assay.engine.yaml.YamlNode.Sequence;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** One map of an {@code assay.yml} that is being written, as {@link Section} reads it. Empty values are left out. */
final class Block {
    private final List<Entry> entries = new ArrayList<>();

    Block text(String key, String value) {
        return literal(key, Section.escape(value));
    }

    /** Text in which {@code apply} fills no variable, or in which it is meant to. */
    Block literal(String key, String value) {
        return value.isEmpty() ? this : put(key, Scalar.string(value));
    }

    Block number(String key, int value, int usual) {
        return value == 0 || value == usual ? this : put(key, Scalar.plain(Integer.toString(value)));
    }

    Block flag(String key, boolean value, boolean usual) {
        return value == usual ? this : put(key, Scalar.plain(Boolean.toString(value)));
    }

    <E extends Enum<E> & ProtocolMessageEnum> Block choice(String key, E value) {
        return value.getNumber() == 0 ? this : literal(key, word(value));
    }

    Block choices(String key, List<? extends Enum<?>> values) {
        return texts(key, values.stream().map(Block::word).toList());
    }

    Block texts(String key, List<String> values) {
        return values.isEmpty()
                ? this
                : put(
                        key,
                        Sequence.inline(values.stream()
                                .map(value -> Scalar.string(Section.escape(value)))
                                .toList()));
    }

    Block duration(String key, Duration value) {
        java.time.Duration length = java.time.Duration.ofSeconds(value.getSeconds());
        return literal(
                key,
                part(length.toDays(), "d")
                        + part(length.toHoursPart(), "h")
                        + part(length.toMinutesPart(), "m")
                        + part(length.toSecondsPart(), "s"));
    }

    Block block(String key, Block inner) {
        return inner.entries.isEmpty() ? this : put(key, inner.node());
    }

    <T> Block each(String key, List<T> records, Function<T, Block> writer) {
        return records.isEmpty()
                ? this
                : put(
                        key,
                        Sequence.block(
                                records.stream().map(writer).map(Block::node).toList()));
    }

    /** For a list that must be there even when it is empty. */
    Block orEmptyList(String key) {
        return entries.stream().anyMatch(entry -> entry.key().text().equals(key))
                ? this
                : put(key, Sequence.inline(List.of()));
    }

    Mapping node() {
        return Mapping.of(entries);
    }

    private Block put(String key, YamlNode value) {
        entries.add(Entry.of(key, value));
        return this;
    }

    private static String word(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }

    private static String part(long count, String unit) {
        return count == 0 ? "" : count + unit;
    }
}
