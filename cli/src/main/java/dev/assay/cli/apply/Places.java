package dev.assay.cli.apply;

import dev.assay.engine.check.Location;
import dev.assay.engine.yaml.YamlNode;
import dev.assay.engine.yaml.YamlNode.Scalar;
import dev.assay.v1.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Where in a file the fields of a request were written. */
final class Places {
    private final String file;
    private final List<String> lines;
    private final Map<String, YamlNode> nodes = new HashMap<>();

    Places(String file, String text) {
        this.file = file;
        this.lines = text.lines().toList();
    }

    void add(String path, YamlNode node) {
        nodes.put(path, node);
    }

    /** The problem, placed at its field, or at the nearest thing around a field that the file leaves out. */
    String describe(Problem problem) {
        String path = problem.getField();
        while (!path.isEmpty() && !nodes.containsKey(path)) {
            path = path.substring(0, Math.max(0, Math.max(path.lastIndexOf('.'), path.lastIndexOf('['))));
        }
        String field = problem.getField().replaceFirst("\\.(check|dataset)_name$", ".name");
        String cause = (field.isEmpty() ? "" : field + ": ") + problem.getMessage();
        YamlNode node = nodes.get(path);
        if (node == null) {
            return file + ": " + cause;
        }
        return within(node, problem).orElse(node.location()) + ": " + cause;
    }

    /** A place inside a value. There is none where folding or escapes make the value differ from the file's text. */
    private Optional<Location> within(YamlNode node, Problem problem) {
        if (problem.getLine() < 1 || !(node instanceof Scalar scalar)) {
            return Optional.empty();
        }
        Location start = scalar.location();
        String first = lines.get(start.line() - 1);
        int offset = first.offsetByCodePoints(0, start.column() - 1);
        boolean block = first.startsWith("|", offset) || first.startsWith(">", offset);
        int line = start.line() + problem.getLine() - (block ? 0 : 1);
        Optional<String> part =
                scalar.text().lines().skip(problem.getLine() - 1L).findFirst();
        if (part.isEmpty() || line > lines.size()) {
            return Optional.empty();
        }
        String written = lines.get(line - 1);
        int index = block ? written.lastIndexOf(part.get()) : written.indexOf(part.get(), offset);
        return index < 0
                ? Optional.empty()
                : Optional.of(
                        new Location(file, line, written.codePointCount(0, index) + Math.max(1, problem.getColumn())));
    }
}
