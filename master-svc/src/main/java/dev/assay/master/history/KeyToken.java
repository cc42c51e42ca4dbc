package dev.assay.master.history;

import dev.assay.master.rpc.Refusal;
import dev.assay.v1.Problem;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.util.Base64;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The page token of a list that is ordered by a value and then by id. It holds both of the last record. */
final class KeyToken {
    private static final Pattern FORM = Pattern.compile("k([0-9a-f]{1,15})-([\\w-]{1,400})");

    private KeyToken() {}

    static String write(String value, long id) {
        return "k" + Long.toHexString(id) + "-"
                + Base64.getUrlEncoder().withoutPadding().encodeToString(value.getBytes(StandardCharsets.UTF_8));
    }

    /** Empty for the first page. */
    static <K> Optional<K> read(String token, BiFunction<String, Long, K> key) {
        if (token.isEmpty()) {
            return Optional.empty();
        }
        Matcher form = FORM.matcher(token);
        if (!form.matches()) {
            throw invalid();
        }
        try {
            String value = new String(Base64.getUrlDecoder().decode(form.group(2)), StandardCharsets.UTF_8);
            return Optional.of(key.apply(value, Long.parseLong(form.group(1), 16)));
        } catch (IllegalArgumentException | DateTimeException e) {
            throw invalid();
        }
    }

    private static Refusal invalid() {
        return Refusal.of("page_token", Problem.Reason.INVALID, "is not the next_page_token of an earlier page");
    }
}
