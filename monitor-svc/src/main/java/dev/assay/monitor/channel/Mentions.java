package dev.assay.monitor.channel;

import dev.assay.metadata.message.Alert;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Whom a chat message calls: the owners of the alerts that need attention, as its channel knows them. */
record Mentions(Map<String, String> byOwner, boolean ownersAreUserIds) {
    private static final int MAX_IN_A_MESSAGE = 10;
    private static final Pattern PHONE = Pattern.compile("1[0-9]{10}|\\+[0-9-]{6,20}");
    private static final Pattern USER_ID = Pattern.compile("(?i)(?!all$)[a-z0-9][\\w.-]{0,63}");

    Mentions(Map<String, String> byOwner) {
        this(byOwner, false);
    }

    /** For a service whose user ids are names that people know, so that a channel without a map can do without. */
    Mentions orOwnersThemselves() {
        return new Mentions(byOwner, byOwner.isEmpty());
    }

    List<String> userIds(List<Alert> alerts) {
        return called(alerts, PHONE.asMatchPredicate().negate());
    }

    List<String> phones(List<Alert> alerts) {
        return called(alerts, PHONE.asMatchPredicate());
    }

    List<String> all(List<Alert> alerts) {
        return called(alerts, anyone -> true);
    }

    private List<String> called(List<Alert> alerts, Predicate<String> wanted) {
        return alerts.stream()
                .filter(Alert::needsAttention)
                .map(Alert::owner)
                .distinct()
                .map(owner -> byOwner.getOrDefault(
                        owner, ownersAreUserIds && USER_ID.matcher(owner).matches() ? owner : ""))
                .filter(target -> !target.isEmpty())
                .distinct()
                .limit(MAX_IN_A_MESSAGE)
                .filter(wanted)
                .toList();
    }
}
