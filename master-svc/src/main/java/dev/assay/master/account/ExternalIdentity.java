package dev.assay.master.account;

import dev.assay.master.access.Tokens;
import dev.assay.v1.User;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jose4j.jwt.JwtClaims;

/**
 * Who an ID token says that someone is.
 *
 * @param id stays the same when their name or address changes
 * @param role empty if the settings give them none
 */
record ExternalIdentity(String id, String name, Optional<User.Role> role) {
    private static final List<User.Role> HIGHEST_FIRST = List.of(User.Role.ADMIN, User.Role.EDITOR, User.Role.VIEWER);

    /** {@code variable} gives the settings, and is empty for one that is not set. */
    static ExternalIdentity of(JwtClaims claims, UnaryOperator<String> variable) {
        String name = Stream.of("preferred_username", "email", "sub")
                .map(claim -> text(claims, claim))
                .filter(Users::isValidName)
                .findFirst()
                .orElse("user-" + id(claims).substring(0, 12));
        return new ExternalIdentity(
                id(claims),
                name,
                HIGHEST_FIRST.stream()
                        .filter(role -> Arrays.stream(variable.apply("ASSAY_OIDC_" + role + "S")
                                        .split(","))
                                .anyMatch(entry -> covers(entry.strip(), claims, variable)))
                        .findFirst());
    }

    private static boolean covers(String entry, JwtClaims claims, UnaryOperator<String> variable) {
        if (entry.isEmpty()) {
            return false;
        }
        String groupsClaim = variable.apply("ASSAY_OIDC_GROUPS_CLAIM");
        Object groups = claims.getClaimValue(groupsClaim.isEmpty() ? "groups" : groupsClaim);
        // Many providers let people type any address, so only a verified one counts.
        return entry.equals("*")
                || (groups instanceof List<?> list ? list.contains(entry) : entry.equals(groups))
                || (text(claims, "email_verified").equals("true") && entry.equalsIgnoreCase(text(claims, "email")));
    }

    private static String id(JwtClaims claims) {
        return Tokens.hash(text(claims, "iss") + "\n" + text(claims, "sub"));
    }

    private static String text(JwtClaims claims, String name) {
        return Objects.toString(claims.getClaimValue(name), "");
    }
}
