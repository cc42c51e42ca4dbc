package dev.assay.engine.yaml;

import dev.assay.engine.check.Location;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A map read by key. It remembers the keys asked for, so that {@link #refuseOthers} can report the rest. */
public final class Fields {
    private final Map<String, YamlNode.Entry> entries = new LinkedHashMap<>();
    private final Set<String> known = new LinkedHashSet<>();
    private final String what;
    private final Location location;

    Fields(List<YamlNode.Entry> written, String what, Location location) {
        this.what = what;
        this.location = location;
        for (YamlNode.Entry entry : written) {
            YamlNode.Entry earlier =
                    entries.put(entry.key().text().replace('\u00A0', ' ').strip(), entry);
            if (earlier != null) {
                throw entry.key()
                        .error("The key " + Hints.quote(entry.key().text()) + " is already on line "
                                + earlier.key().location().line());
            }
        }
    }

    /** Every entry, for a map whose keys are the user's own. */
    public List<YamlNode.Entry> entries() {
        return List.copyOf(entries.values());
    }

    /** The value of a key that is present, even if nothing follows its colon. */
    public Optional<YamlNode> get(String key) {
        known.add(key);
        return Optional.ofNullable(entries.get(key)).map(YamlNode.Entry::value);
    }

    public Optional<String> text(String key) {
        return get(key).map(value -> value.asText("'" + key + "'"));
    }

    public Optional<Integer> integer(String key, int least, int most) {
        return get(key).map(value -> value.asInteger("'" + key + "'", least, most));
    }

    public Optional<Boolean> bool(String key) {
        return get(key).map(value -> value.asBoolean("'" + key + "'"));
    }

    /** A list of single values, which is empty if the key is absent. */
    public List<String> texts(String key) {
        return get(key).map(value -> value.asList("'" + key + "'")).orElse(List.of()).stream()
                .map(item -> item.asText("An item of '" + key + "'"))
                .toList();
    }

    public YamlNode require(String key) {
        return get(key).orElseThrow(() -> missing(key));
    }

    /** The error for a key that should be there, placed at a misspelling of it if there is one. */
    public InvalidInput missing(String key) {
        for (Map.Entry<String, YamlNode.Entry> entry : entries.entrySet()) {
            if (!known.contains(entry.getKey())
                    && Hints.closest(entry.getKey(), List.of(key)).isPresent()) {
                return unknown(entry.getValue().key(), List.of(key));
            }
        }
        return new InvalidInput(location, what + " needs the key '" + key + "'");
    }

    /** The keys that nobody asked for. */
    public List<YamlNode.Scalar> others() {
        return entries.entrySet().stream()
                .filter(entry -> !known.contains(entry.getKey()))
                .map(entry -> entry.getValue().key())
                .toList();
    }

    /** Throws {@link InvalidInput} for the first key that nobody asked for, with a suggestion. */
    public void refuseOthers() {
        List<YamlNode.Scalar> others = others();
        if (!others.isEmpty()) {
            throw unknown(others.get(0), known);
        }
    }

    private static InvalidInput unknown(YamlNode.Scalar key, Collection<String> known) {
        String hint = Hints.didYouMean(key.text(), known);
        return key.error("Unknown key " + Hints.quote(key.text())
                + (hint.isEmpty() ? ". The keys here are: " + String.join(", ", known) : hint));
    }
}
