package dev.assay.engine.sodacl;

import dev.assay.engine.check.Check;
import dev.assay.engine.yaml.YamlNode;
import dev.assay.engine.yaml.YamlNode.Scalar;
import org.jspecify.annotations.Nullable;

/**
 * A check together with the YAML that it came from, variables not yet filled in.
 *
 * @param header its section's key, or null for a bare check
 * @param attributes its section's {@code attributes} item
 * @param forEach the index of its {@code for each} section in the suite
 */
record Written(
        Check check,
        Item item,
        @Nullable Scalar header,
        @Nullable YamlNode attributes,
        @Nullable Integer forEach) {}
