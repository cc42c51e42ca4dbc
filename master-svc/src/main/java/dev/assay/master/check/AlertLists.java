package dev.assay.master.check;

import dev.assay.engine.yaml.Hints;
import dev.assay.master.rpc.Problems;
import dev.assay.metadata.channel.EmailAddresses;
import dev.assay.v1.Problem;
import java.util.List;
import java.util.Set;

/** Checks an {@code alert_list}, wherever one is given. */
public final class AlertLists {
    private static final int MAX_ENTRIES = 50;

    private AlertLists() {}

    /** The entries, each once. Each must be an email address or one of {@code channelNames}. */
    public static List<String> checked(List<String> typed, Set<String> channelNames, Problems problems) {
        List<String> entries = typed.stream().map(String::strip).toList();
        if (!problems.maxCount("alert_list", entries, MAX_ENTRIES)) {
            return List.of();
        }
        for (int index = 0; index < entries.size(); index++) {
            String entry = entries.get(index);
            String field = "alert_list[" + index + "]";
            if (entry.contains("@")) {
                if (!EmailAddresses.isValid(entry)) {
                    problems.add(field, Problem.Reason.INVALID_EMAIL, Hints.quote(entry) + " is not an email address");
                }
            } else if (!channelNames.contains(entry)) {
                problems.add(
                        field,
                        Problem.Reason.UNKNOWN_CHANNEL,
                        "there is no channel " + Hints.quote(entry) + Hints.didYouMean(entry, channelNames),
                        "name",
                        entry);
            }
        }
        return entries.stream().distinct().toList();
    }
}
