package dev.assay.engine.yaml;

import dev.assay.engine.check.Location;
import dev.assay.engine.yaml.YamlNode.Entry;
import dev.assay.engine.yaml.YamlNode.Mapping;
import dev.assay.engine.yaml.YamlNode.Scalar;
import dev.assay.engine.yaml.YamlNode.Sequence;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/**
 * Reads one YAML document, with aliases and merge keys resolved. It builds the nodes from the parser's events, so that
 * each limit holds before memory or stack is spent. Messages about syntax never quote the text, which may be a secret.
 */
public final class YamlReader {
    /** The deepest nesting of lists and maps. */
    public static final int MAX_DEPTH = 32;

    /** The most keys, values, lists and maps in a document, with each alias counted as what it stands for. */
    public static final int MAX_NODES = 300_000;

    /** The most characters in a document, likewise. */
    public static final int MAX_CHARACTERS = TextDecoder.MAX_BYTES;

    private record Anchored(YamlNode node, long nodes, long characters, int height) {}

    private final String file;
    private final Parser events;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private final int maxNodes;
    private final int maxCharacters;
    private long nodes;
    private long characters;
    private int deepest;

    private YamlReader(String file, String text, int maxNodes, int maxCharacters) {
        this.file = file;
        this.maxNodes = maxNodes;
        this.maxCharacters = maxCharacters;
        // With a smaller buffer, the scanner copies a long value once for each refill.
        LoadSettings settings = LoadSettings.builder()
                .setBufferSize(text.length() + 2)
                .setCodePointLimit(Integer.MAX_VALUE)
                .build();
        this.events = new ParserImpl(settings, new StreamReader(settings, text));
    }

    /** Reads a file through {@link TextDecoder}. */
    public static YamlNode read(Path file) {
        return read(file.toString(), TextDecoder.read(file));
    }

    /**
     * Reads text. An empty document gives a node that {@linkplain YamlNode#isNull is null}.
     *
     * @param file the name for messages, or empty
     * @throws InvalidInput if it is not YAML, or passes a limit
     */
    public static YamlNode read(String file, String text) {
        return read(file, text, MAX_NODES, MAX_CHARACTERS);
    }

    /** The same, for a kind of file that has other limits. That of characters is a whole number of MiB. */
    public static YamlNode read(String file, String text, int maxNodes, int maxCharacters) {
        Location start = new Location(file, 1, 1);
        if (text.length() > maxCharacters) {
            throw new InvalidInput(
                    start, "The text is larger than the limit of " + (maxCharacters >> 20) + " MiB: split it");
        }
        String clean = SyntaxHelp.prepare(file, TextDecoder.normalize(text));
        try {
            return new YamlReader(file, clean, maxNodes, maxCharacters).document(start);
        } catch (MarkedYamlEngineException e) {
            Location place = e.getProblemMark().map(mark -> locate(file, mark)).orElse(start);
            Location context =
                    e.getContextMark().map(mark -> locate(file, mark)).orElse(place);
            throw SyntaxHelp.explain(clean, String.valueOf(e.getProblem()), place, context);
        } catch (YamlEngineException | IllegalArgumentException e) {
            throw new InvalidInput(start, "This is not valid YAML: " + e.getMessage());
        }
    }

    private YamlNode document(Location start) {
        YamlNode found = new Scalar("", true, start);
        events.next();
        while (!events.checkEvent(Event.ID.StreamEnd)) {
            events.next();
            YamlNode next = node(1);
            events.next();
            if (found.isNull()) {
                found = next;
            } else if (!next.isNull()) {
                throw next.error("A second YAML document starts here. Remove the '---' above, or use two files");
            }
        }
        return found;
    }

    private YamlNode node(int depth) {
        Event event = events.next();
        Location place = event.getStartMark().map(mark -> locate(file, mark)).orElse(new Location(file, 1, 1));
        if (event instanceof AliasEvent alias) {
            Anchored anchored = anchors.get(alias.getAlias().getValue());
            if (anchored == null) {
                throw new InvalidInput(
                        place, "This alias has no anchor before it. Put text that starts with * in quotes");
            }
            spend(anchored.nodes(), anchored.characters(), depth + anchored.height(), place);
            return anchored.node();
        }
        long nodesBefore = nodes;
        long charactersBefore = characters;
        int deepestBefore = deepest;
        deepest = 0;
        spend(1, event instanceof ScalarEvent scalar ? scalar.getValue().length() : 0, depth, place);
        YamlNode node = content(event, depth, place);
        if (event instanceof NodeEvent named && named.getAnchor().isPresent()) {
            anchors.put(
                    named.getAnchor().get().getValue(),
                    new Anchored(node, nodes - nodesBefore, characters - charactersBefore, deepest - depth));
        }
        deepest = Math.max(deepest, deepestBefore);
        return node;
    }

    private YamlNode content(Event event, int depth, Location place) {
        if (event instanceof ScalarEvent scalar) {
            String tag = standardTag(scalar.getTag(), place);
            return new Scalar(scalar.getValue(), scalar.isPlain() && !tag.endsWith(":str"), place);
        }
        if (!(event instanceof CollectionStartEvent collection)) {
            throw new InvalidInput(place, "This is not valid YAML: a value is missing");
        }
        standardTag(collection.getTag(), place);
        if (event.getEventId() == Event.ID.MappingStart) {
            return mapping(depth, place);
        }
        List<YamlNode> items = new ArrayList<>();
        while (!events.checkEvent(Event.ID.SequenceEnd)) {
            items.add(node(depth + 1));
        }
        events.next();
        return new Sequence(items, collection.getFlowStyle() == FlowStyle.FLOW, place);
    }

    private Mapping mapping(int depth, Location place) {
        List<Entry> entries = new ArrayList<>();
        List<Entry> merged = new ArrayList<>();
        while (!events.checkEvent(Event.ID.MappingEnd)) {
            YamlNode written = node(depth + 1);
            if (!(written instanceof Scalar key)) {
                throw written.error("A key must be text. Put one that starts with [ or { in quotes");
            }
            YamlNode value = node(depth + 1);
            if (key.plain() && key.text().equals("<<")) {
                for (YamlNode source : value instanceof Sequence list ? list.items() : List.of(value)) {
                    merged.addAll(source.asEntries("The merge key '<<'"));
                }
            } else {
                entries.add(new Entry(key, value));
            }
        }
        events.next();
        if (!merged.isEmpty()) {
            Set<String> taken = new HashSet<>();
            entries.forEach(entry -> taken.add(entry.key().text()));
            for (Entry entry : merged) {
                if (taken.add(entry.key().text())) {
                    entries.add(entry);
                }
            }
        }
        return new Mapping(entries, place);
    }

    private void spend(long moreNodes, long moreCharacters, int depth, Location place) {
        nodes += moreNodes;
        characters += moreCharacters;
        deepest = Math.max(deepest, depth);
        if (depth > MAX_DEPTH) {
            throw new InvalidInput(place, "This is nested deeper than the limit of " + MAX_DEPTH + " levels");
        }
        if (nodes > maxNodes || characters > maxCharacters) {
            throw new InvalidInput(
                    place,
                    "With its aliases written out, the text passes the limit of " + maxNodes + " values or "
                            + (maxCharacters >> 20) + " MiB");
        }
    }

    private static String standardTag(Optional<String> tag, Location place) {
        if (tag.isPresent() && !tag.get().startsWith("tag:yaml.org,2002:")) {
            throw new InvalidInput(place, "YAML reads text that starts with ! as a tag: put it in quotes");
        }
        return tag.orElse("");
    }

    private static Location locate(String file, Mark mark) {
        return new Location(file, mark.getLine() + 1, mark.getColumn() + 1);
    }
}
