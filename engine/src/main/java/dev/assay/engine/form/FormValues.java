package dev.assay.engine.form;

import dev.assay.engine.check.Identifier;
import dev.assay.engine.check.TableName;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Puts names and numbers into a form's types, and notes whatever those cannot hold. */
final class FormValues {
    private static final long MAX_SECONDS = Integer.toUnsignedLong(-1);

    private final Set<String> bareNames = new TreeSet<>();
    private final Set<String> quotedNames = new HashSet<>();
    private boolean lossy;

    boolean isWhole() {
        return !lossy && Collections.disjoint(bareNames, quotedNames);
    }

    Set<String> bareNames() {
        return bareNames;
    }

    String database(TableName table) {
        lossy |= table.qualifiers().size() > 1;
        return table.qualifiers().isEmpty() ? "" : name(table.qualifiers().get(0));
    }

    List<String> names(List<Identifier> identifiers) {
        return identifiers.stream().map(this::name).toList();
    }

    String name(Identifier identifier) {
        if (!FormFields.PLAIN_NAME.matcher(identifier.name()).matches()) {
            (identifier.quoted() ? quotedNames : bareNames).add(identifier.name());
        }
        return identifier.name();
    }

    double number(BigDecimal number) {
        lossy |= BigDecimal.valueOf(number.doubleValue()).compareTo(number) != 0;
        return number.doubleValue();
    }

    int seconds(Duration age) {
        lossy |= age.toSeconds() > MAX_SECONDS;
        return (int) age.toSeconds();
    }

    // A form takes an empty pattern for none.
    String regex(@Nullable String regex) {
        lossy |= "".equals(regex);
        return orEmpty(regex);
    }

    static String orEmpty(@Nullable String text) {
        return text == null ? "" : text;
    }
}
