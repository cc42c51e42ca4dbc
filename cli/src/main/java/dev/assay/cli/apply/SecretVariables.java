package dev.assay.cli.apply;

import dev.assay.v1.SecretName;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Names an environment variable for each secret, such as {@code CHANNEL_ONCALL_URL}. */
public final class SecretVariables {
    private SecretVariables() {}

    /** No two secrets get the same one, although {@code a-b} and {@code A_b} are two channels. */
    public static Map<SecretName, String> of(List<SecretName> secrets) {
        Map<SecretName, String> variables = new LinkedHashMap<>();
        Set<String> taken = new HashSet<>();
        for (SecretName secret : secrets) {
            String first = (secret.getKind().replace("data_", "") + "_" + secret.getName() + "_" + secret.getField())
                    .codePoints()
                    .mapToObj(SecretVariables::spell)
                    .collect(Collectors.joining())
                    .toUpperCase(Locale.ROOT);
            String variable = first;
            for (int number = 2; !taken.add(variable); number++) {
                variable = first + "_" + number;
            }
            variables.put(secret, variable);
        }
        return variables;
    }

    // A shell takes only ASCII in a variable's name.
    private static String spell(int character) {
        if (character > 127) {
            return "U" + Integer.toHexString(character);
        }
        return Character.isLetterOrDigit(character) ? Character.toString(character) : "_";
    }
}
