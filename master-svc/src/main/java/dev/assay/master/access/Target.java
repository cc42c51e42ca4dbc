package dev.assay.master.access;

import dev.assay.metadata.account.OwnerReader;
import dev.assay.metadata.catalog.DatasetName;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What an editor's request would change, as far as sources go. With no source at all, it concerns everyone. */
record Target(List<String> sourceNames, Map<OwnerReader.Kind, List<Long>> ids) {
    static final Target EVERYONE = new Target(List.of(), Map.of());

    static Target source(String name) {
        return new Target(name.isEmpty() ? List.of() : List.of(name), Map.of());
    }

    static Target dataset(String name) {
        return name.isEmpty() ? EVERYONE : datasets(Stream.of(name));
    }

    /** A name that cannot be read stands for a source that nobody is given. */
    static Target datasets(Stream<String> names) {
        return new Target(
                names.map(name ->
                                DatasetName.parse(name).map(DatasetName::source).orElse("'" + name + "'"))
                        .distinct()
                        .toList(),
                Map.of());
    }

    static Target record(OwnerReader.Kind kind, long id) {
        return records(kind, List.of(id));
    }

    static Target records(OwnerReader.Kind kind, List<Long> ids) {
        return new Target(List.of(), Map.of(kind, ids));
    }

    Target and(Target other) {
        Map<OwnerReader.Kind, List<Long>> allIds = new EnumMap<>(OwnerReader.Kind.class);
        allIds.putAll(ids);
        allIds.putAll(other.ids);
        return new Target(
                Stream.concat(sourceNames.stream(), other.sourceNames.stream()).toList(), allIds);
    }
}
