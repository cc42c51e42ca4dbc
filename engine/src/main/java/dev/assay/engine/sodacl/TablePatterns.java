package dev.assay.engine.sodacl;

import dev.assay.engine.check.Check;
import dev.assay.engine.check.ForEach;
import dev.assay.engine.check.Location;
import dev.assay.engine.yaml.Fields;
import dev.assay.engine.yaml.Hints;
import dev.assay.engine.yaml.YamlNode;
import java.util.ArrayList;
import java.util.List;

/** Reads the {@code datasets} of a {@code for each} section. */
final class TablePatterns {
    private static final int MAX_LENGTH = 300;

    private final List<ForEach.TablePattern> include = new ArrayList<>();
    private final List<ForEach.TablePattern> exclude = new ArrayList<>();

    TablePatterns(Fields section, Scope scope) {
        YamlNode list = section.get("tables").orElseGet(() -> section.require("datasets"));
        String source = section.get("data_source")
                .map(name -> scope.fill(name.asScalar("'data_source'")).text())
                .orElse(null);
        for (YamlNode item : list.asList("'datasets'")) {
            Cursor line = new Cursor(scope.fill(item.asScalar("A pattern")));
            boolean excluded = line.rest().startsWith("exclude ") && line.accept("exclude");
            if (line.rest().startsWith("include ")) {
                line.expect("include");
            }
            String pattern = line.rest().strip().replaceAll("[\"`]", "");
            int dot = pattern.indexOf('.');
            if (dot == pattern.length() - 1 || pattern.length() > MAX_LENGTH) {
                throw item.error(
                        "Expected a pattern of up to " + MAX_LENGTH + " characters, such as stg_% or exclude tmp_%");
            }
            if (pattern.contains("％")) {
                throw item.error("This pattern can match no table" + Hints.punctuation("％"));
            }
            (excluded ? exclude : include)
                    .add(new ForEach.TablePattern(
                            dot < 0 ? source : pattern.substring(0, dot), pattern.substring(dot + 1)));
        }
    }

    int size() {
        return include.size() + exclude.size();
    }

    ForEach section(String variable, List<Check> checks, Location location) {
        return new ForEach(variable, include, exclude, checks, location);
    }
}
