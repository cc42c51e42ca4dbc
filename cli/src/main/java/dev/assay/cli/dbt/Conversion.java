package dev.assay.cli.dbt;

import static dev.assay.cli.imports.Texts.cut;

import dev.assay.cli.imports.NotConverted;
import dev.assay.v1.DbtNode;
import dev.assay.v1.DbtTest;
import dev.assay.v1.Dimension;
import dev.assay.v1.ImportDbtProjectRequest;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Turns a manifest into the request that imports it, and a list of what workers will not run. It does no I/O. */
final class Conversion {
    private static final int MAX_NAME = 255;
    private static final int MAX_OWNER = 128;
    private static final int MAX_PROJECT = 128;

    private final Manifest manifest;
    private final Tables tables;
    private final ImportDbtProjectRequest.Builder request = ImportDbtProjectRequest.newBuilder();
    private final List<NotConverted> notConverted = new ArrayList<>();
    private final Set<List<String>> takenNames = new HashSet<>();

    Conversion(Manifest manifest, Tables tables) {
        this.manifest = manifest;
        this.tables = tables;
        request.setProject(cut(manifest.project(), MAX_PROJECT));
        manifest.nodes().forEach(this::addNode);
        manifest.tests().forEach(this::addTest);
        manifest.nodes().forEach(node -> node.freshness().ifPresent(freshness -> addFreshness(node, freshness)));
        manifest.disabledTests().forEach(name -> notConverted.add(new NotConverted(name, "it is disabled")));
    }

    ImportDbtProjectRequest request() {
        return request.build();
    }

    List<NotConverted> notConverted() {
        return List.copyOf(notConverted);
    }

    private void addNode(Node node) {
        request.addNodes(DbtNode.newBuilder()
                .setUniqueId(node.id())
                .setName(cut(node.label(), MAX_NAME))
                .setKind(node.kind())
                .setOwner(cut(owner(node), MAX_OWNER))
                .setDatasetName(tables.of(node)
                        .map(table -> table.dataset().getDatasetName())
                        .orElse(""))
                .addAllParents(node.parents()));
    }

    private void addTest(DataTest test) {
        Optional<Node> tested = tested(test);
        Optional<Node> about = tested.or(() -> dependencies(test).stream().findFirst());
        String owner = Owner.first(
                test.owner(),
                tested.map(node -> node.ownerOf(test.column())).orElse(""),
                about.map(Node::owner).orElse(""),
                manifest.ownerOfGroup(test.group()),
                about.map(this::owner).orElse(""));
        String name = test.isUnitTest() ? about.map(node -> node.label() + "::").orElse("") + test.name() : test.name();
        String checkYml = attempt(name, () -> convert(test, tested));
        Dimension dimension = TestCheck.DIMENSIONS.getOrDefault(test.generic(), Dimension.DIMENSION_UNSPECIFIED);
        home(test, tested)
                .ifPresentOrElse(
                        table -> add(test.id(), name, table, checkYml, owner, dimension),
                        () -> addWithoutTable(test.id()));
    }

    private void addFreshness(Node source, Freshness freshness) {
        String name = "source_freshness_" + source.sourceName() + "_" + source.name();
        String checkYml = attempt(name, () -> {
            requireBuiltIn("collect_freshness");
            return new FreshnessCheck(freshness, table(source)).write();
        });
        if (tables.of(source).isEmpty()) {
            addWithoutTable(source.id());
        } else if (!checkYml.isEmpty()) {
            add(source.id(), name, table(source), checkYml, owner(source), Dimension.TIMELINESS);
        }
    }

    private String attempt(String name, Supplier<String> conversion) {
        try {
            return conversion.get();
        } catch (Unconvertible e) {
            notConverted.add(new NotConverted(name, String.valueOf(e.getMessage())));
            return "";
        }
    }

    private String convert(DataTest test, Optional<Node> tested) {
        if (!TestCheck.DIMENSIONS.containsKey(test.generic())) {
            String kind = test.generic().isEmpty() ? "a singular test" : "the generic test " + test.generic();
            throw new Unconvertible("only dbt can run " + (test.isUnitTest() ? "a unit test" : kind));
        }
        String macro = "test_" + test.generic();
        requireBuiltIn(macro);
        if (test.macros().stream().anyMatch(called -> called.endsWith("." + macro))) {
            throw new Unconvertible("a package has its own macro " + macro);
        }
        if (!test.settings().where().isEmpty()) {
            requireBuiltIn("get_where_subquery");
        }
        Table table = table(tested.orElseThrow(() -> new Unconvertible("the manifest lacks what it tests")));
        TestCheck check = new TestCheck(test, table);
        return switch (test.generic()) {
            case "not_null" -> check.notNull();
            case "unique" -> check.unique();
            case "accepted_values" -> check.acceptedValues();
            default -> check.relationships(parent(test, table));
        };
    }

    private void requireBuiltIn(String macro) {
        if (manifest.overrides(macro)) {
            throw new Unconvertible("the project has its own macro " + macro);
        }
    }

    private Optional<Table> parent(DataTest test, Table child) {
        String to = test.argument("to").text();
        return Ref.parse(to).map(ref -> {
            Table parent = table(resolve(ref, test).orElseThrow(() -> new Unconvertible("the manifest lacks " + to)));
            if (!parent.source().equals(child.source())) {
                throw new Unconvertible("its two tables are in different sources");
            }
            return parent;
        });
    }

    // The order of a test's dependencies says nothing about which of them is tested.
    private Optional<Node> tested(DataTest test) {
        Optional<Ref> model = Ref.parse(test.argument("model").text());
        return model.flatMap(ref -> resolve(ref, test))
                .or(() -> manifest.node(test.attachedNode()))
                .or(() -> model.isEmpty() && test.dependencies().size() == 1
                        ? manifest.node(test.dependencies().get(0))
                        : Optional.empty());
    }

    private Optional<Node> resolve(Ref ref, DataTest test) {
        return ref.among(dependencies(test));
    }

    private List<Node> dependencies(DataTest test) {
        return test.dependencies().stream()
                .flatMap(id -> manifest.node(id).stream())
                .toList();
    }

    private Table table(Node node) {
        return tables.of(node)
                .orElseThrow(() -> new Unconvertible(node.relation()
                        .map(relation -> "no source has the table " + relation)
                        .orElse(node.label() + " is ephemeral, so it has no table")));
    }

    /** Where dbt's results of a test show: on its own table, or else on the nearest that this is built from. */
    private Optional<Table> home(DataTest test, Optional<Node> tested) {
        if (tested.isEmpty() && test.dependencies().isEmpty()) {
            return manifest.nodes().stream()
                    .flatMap(node -> tables.of(node).stream())
                    .findFirst();
        }
        Deque<Node> next = new ArrayDeque<>(tested.map(List::of).orElseGet(() -> dependencies(test)));
        Set<String> seen = new HashSet<>();
        while (!next.isEmpty()) {
            Node node = next.remove();
            if (tables.of(node).isPresent()) {
                return tables.of(node);
            }
            node.parents().stream()
                    .filter(seen::add)
                    .forEach(id -> manifest.node(id).ifPresent(next::add));
        }
        return Optional.empty();
    }

    private void add(String id, String name, Table table, String checkYml, String owner, Dimension dimension) {
        String dataset = table.dataset().getDatasetName();
        String checkName = name.strip();
        if (checkName.length() > MAX_NAME || !takenNames.add(List.of(dataset, checkName))) {
            String suffix = " (" + Integer.toHexString(id.hashCode()) + ")";
            checkName = cut(checkName, MAX_NAME - suffix.length()) + suffix;
        }
        request.addTests(DbtTest.newBuilder()
                .setUniqueId(id)
                .setDatasetName(dataset)
                .setCheckName(checkName)
                .setCheckYml(checkYml)
                .setOwner(cut(owner, MAX_OWNER))
                .setDimension(dimension));
    }

    /** So that the master knows that the project still has it. */
    private void addWithoutTable(String id) {
        request.addTests(DbtTest.newBuilder().setUniqueId(id));
    }

    private String owner(Node node) {
        return Owner.first(node.owner(), manifest.ownerOfGroup(node.group()));
    }
}
