package dev.assay.engine.check;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A table, after the database or schema that holds it if that was written: {@code orders}, {@code shop.orders}. */
public record TableName(List<Identifier> qualifiers, Identifier table) {
    public TableName {
        qualifiers = List.copyOf(qualifiers);
    }

    public static TableName of(Identifier table) {
        return new TableName(List.of(), table);
    }

    /** The name as SodaCL spells it. */
    public String text() {
        return join(Identifier::text);
    }

    /** The name as results report it: as written, less double quotes. */
    public String label() {
        return join(part -> part.quote() == Identifier.Quote.DOUBLE ? part.name() : part.text());
    }

    /** Whether the two can name the same table. A qualifier that only one of them has does not count. */
    public boolean resembles(TableName other) {
        int shared = Math.min(qualifiers.size(), other.qualifiers.size());
        for (int back = 1; back <= shared; back++) {
            Identifier theirs = other.qualifiers.get(other.qualifiers.size() - back);
            if (!qualifiers.get(qualifiers.size() - back).resembles(theirs)) {
                return false;
            }
        }
        return table.resembles(other.table);
    }

    private String join(Function<Identifier, String> spelling) {
        return Stream.concat(qualifiers.stream(), Stream.of(table))
                .map(spelling)
                .collect(Collectors.joining("."));
    }
}
