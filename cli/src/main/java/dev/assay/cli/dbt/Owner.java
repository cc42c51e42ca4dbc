package dev.assay.cli.dbt;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;

/** Reads an owner, which dbt leaves free in form: a text, a list, or a name and an email address. */
final class Owner {
    private Owner() {}

    /** The {@code owner} in the {@code meta} of a node or a column. */
    static String inMeta(Json holder) {
        return first(
                of(holder.get("config").get("meta").get("owner")),
                of(holder.get("meta").get("owner")),
                of(holder.get("source_meta").get("owner")));
    }

    static String of(Json owner) {
        if (!owner.keys().isEmpty()) {
            return first(of(owner.get("name")), of(owner.get("email")));
        }
        return owner.items().isEmpty()
                ? owner.text().strip()
                : owner.items().stream().map(Owner::of).collect(joining(", "));
    }

    static String first(String... owners) {
        return Stream.of(owners).filter(owner -> !owner.isEmpty()).findFirst().orElse("");
    }
}
