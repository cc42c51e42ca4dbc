package dev.assay.cli.dbt;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.assay.cli.CommandFailure;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What an import needs of a {@code manifest.json}. Code, macros and documentation are passed over. */
final class Manifest {
    // The master has the same two limits. Here they also bound what a file can make the command hold in memory.
    static final int MAX_TESTS = 50_000;
    private static final int MAX_NODES = 20_000;
    private static final Set<String> NODE_KINDS = Set.of("source", "seed", "model", "snapshot", "exposure");
    private static final Set<String> WANTED = Set.of(("resource_type package_name source_name name alias identifier"
                    + " database schema relation_name version latest_version config meta source_meta group owner columns"
                    + " depends_on attached_node test_metadata freshness loaded_at_field loaded_at_query")
            .split(" ", -1));
    private static final Pattern BUILT_IN = Pattern.compile("macro\\.([^.]+)\\.(?:\\w+__)?"
            + "(test_(?:not_null|unique|accepted_values|relationships)|get_where_subquery|collect_freshness)");

    private final Artifact artifact;
    private final Map<String, Node> nodes = new TreeMap<>();
    private final Map<String, DataTest> tests = new TreeMap<>();
    private final List<String> disabledTests = new ArrayList<>();
    private final Map<String, String> groupOwners = new HashMap<>();
    private final Map<String, Set<String>> macroPackages = new HashMap<>();
    private String project;

    private Manifest(Artifact artifact) {
        this.artifact = artifact;
        this.project = artifact.metadata().get("project_name").text();
    }

    static Manifest read(Artifact artifact) {
        Manifest manifest = new Manifest(artifact);
        artifact.read((section, parser) -> {
            Artifact.forEachField(parser, (id, entry) -> {
                manifest.add(section, id, entry);
                return true;
            });
            return true;
        });
        if (manifest.project.isBlank()) {
            manifest.project = manifest.guessProject();
        }
        return manifest;
    }

    String project() {
        return project;
    }

    /** Such as {@code postgres}. */
    String adapter() {
        return artifact.metadata().get("adapter_type").text();
    }

    Collection<Node> nodes() {
        return Collections.unmodifiableCollection(nodes.values());
    }

    Optional<Node> node(String id) {
        return Optional.ofNullable(nodes.get(id));
    }

    Collection<DataTest> tests() {
        return Collections.unmodifiableCollection(tests.values());
    }

    List<String> disabledTests() {
        return disabledTests.stream().sorted().toList();
    }

    String ownerOfGroup(String group) {
        return groupOwners.getOrDefault(group, "");
    }

    /** Whether the project has a macro of its own in place of this one of dbt's. */
    boolean overrides(String macro) {
        return macroPackages.getOrDefault(macro, Set.of()).contains(project);
    }

    private void add(String section, String id, JsonParser parser) throws IOException {
        switch (section) {
            case "nodes", "sources", "exposures", "unit_tests" -> add(id, Json.read(parser, WANTED::contains));
            case "groups" -> {
                Json group = Json.read(parser, WANTED::contains);
                groupOwners.put(group.get("name").text(), Owner.of(group.get("owner")));
            }
            case "disabled" -> addDisabled(id, parser);
            case "macros" -> {
                Matcher macro = BUILT_IN.matcher(id);
                if (macro.matches()) {
                    macroPackages
                            .computeIfAbsent(macro.group(2), name -> new HashSet<>())
                            .add(macro.group(1));
                }
            }
            default -> {}
        }
        if (nodes.size() > MAX_NODES || tests.size() + disabledTests.size() > MAX_TESTS) {
            throw new CommandFailure(artifact.file() + " is past the limit of " + MAX_TESTS + " tests and " + MAX_NODES
                    + " sources, seeds, models, snapshots and exposures");
        }
    }

    private void add(String id, Json json) {
        String kind = json.get("resource_type").text();
        boolean isEnabled = !json.get("config").get("enabled").isFalse();
        if (NODE_KINDS.contains(kind) && isEnabled) {
            nodes.put(id, Node.read(id, json));
        } else if (kind.equals("test") || kind.equals("unit_test")) {
            DataTest test = DataTest.read(id, json);
            if (isEnabled) {
                tests.put(id, test);
            } else {
                disabledTests.add(test.name());
            }
        }
    }

    private void addDisabled(String id, JsonParser parser) throws IOException {
        if (id.startsWith("test.") && parser.currentToken() == JsonToken.START_ARRAY) {
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                disabledTests.add(
                        DataTest.read(id, Json.read(parser, "name"::equals)).name());
            }
        }
    }

    // Before version 10 a manifest has only the MD5 of its project's name, and may lack that too.
    private String guessProject() {
        Map<String, Long> sizes = nodes.values().stream()
                .map(Node::packageName)
                .filter(name -> !name.isBlank())
                .collect(groupingBy(name -> name, TreeMap::new, counting()));
        String id = artifact.metadata().get("project_id").text();
        return sizes.keySet().stream()
                .filter(name -> md5(name).equals(id))
                .findFirst()
                .or(() -> sizes.entrySet().stream()
                        .max(Map.Entry.comparingByValue())
                        .map(Map.Entry::getKey))
                .orElse("dbt");
    }

    private static String md5(String text) {
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("MD5").digest(text.getBytes(StandardCharsets.UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
