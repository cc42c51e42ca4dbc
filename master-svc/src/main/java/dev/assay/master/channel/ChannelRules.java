package dev.assay.master.channel;

import dev.assay.master.rpc.Problems;
import dev.assay.metadata.channel.ChannelUrl;
import dev.assay.metadata.channel.EmailAddresses;
import dev.assay.metadata.channel.RefusedAddressException;
import dev.assay.metadata.database.Texts;
import dev.assay.v1.Channel;
import dev.assay.v1.Problem;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** What each type of channel needs, and what it has no use for. */
final class ChannelRules {
    private static final int MAX_URL_LENGTH = 2000;
    private static final int MAX_SECRET_LENGTH = 500;
    private static final int MAX_RECIPIENTS = 50;
    private static final int MAX_QUOTED_LENGTH = 80;
    private static final int MAX_MENTIONS = 500;
    private static final int MAX_OWNER_LENGTH = 255;
    // Nothing in it can end a mention in any service's markup.
    private static final Pattern MENTION = Pattern.compile("[A-Za-z0-9+][\\w.@-]{0,63}");
    private static final Set<Channel.Type> SIGNING =
            Set.of(Channel.Type.WEBHOOK, Channel.Type.DINGTALK, Channel.Type.FEISHU);
    private static final Set<Channel.Type> CHATS =
            Set.of(Channel.Type.WECOM, Channel.Type.DINGTALK, Channel.Type.FEISHU, Channel.Type.SLACK);

    private ChannelRules() {}

    static boolean hasUrl(Channel.Type type) {
        return type != Channel.Type.EMAIL;
    }

    static boolean signs(Channel.Type type) {
        return SIGNING.contains(type);
    }

    static void check(Channel channel, Problems problems) {
        problems.name("name", channel.getName());
        Channel.Type type = channel.getType();
        if (type == Channel.Type.TYPE_UNSPECIFIED || type == Channel.Type.UNRECOGNIZED) {
            problems.add(
                    "type",
                    Problem.Reason.REQUIRED,
                    "is required: wecom, email, webhook, dingtalk, feishu, slack or alertmanager");
            return;
        }
        if (hasUrl(type)) {
            checkUrl(channel.getUrl(), problems);
            refuseIf(channel.getToCount() > 0, "to", "is only for an email channel", problems);
        } else {
            checkRecipients(channel.getToList(), problems);
            refuseIf(!channel.getUrl().isEmpty(), "url", "is not for an email channel, which takes `to`", problems);
        }
        if (signs(type)) {
            problems.maxLength("secret", channel.getSecret(), MAX_SECRET_LENGTH);
        } else {
            refuseIf(!channel.getSecret().isEmpty(), "secret", "is only for webhook, dingtalk and feishu", problems);
        }
        refuseIf(channel.getLanguage() == Channel.Language.UNRECOGNIZED, "language", "must be en or zh", problems);
        if (CHATS.contains(type)) {
            checkMentions(channel.getMentionsMap(), problems);
        } else {
            refuseIf(
                    channel.getMentionsCount() > 0,
                    "mentions",
                    "is only for wecom, dingtalk, feishu and slack",
                    problems);
        }
    }

    private static void checkMentions(Map<String, String> mentions, Problems problems) {
        if (problems.maxCount("mentions", mentions.keySet(), MAX_MENTIONS)) {
            mentions.forEach((owner, target) -> {
                problems.required("mentions", owner, MAX_OWNER_LENGTH);
                refuseIf(
                        !MENTION.matcher(target).matches(),
                        "mentions",
                        "must give " + Texts.cut(owner, MAX_QUOTED_LENGTH) + " one user id or phone number, not `"
                                + Texts.cut(target, MAX_QUOTED_LENGTH) + "`",
                        problems);
            });
        }
    }

    private static void checkUrl(String url, Problems problems) {
        if (problems.required("url", url, MAX_URL_LENGTH)) {
            try {
                ChannelUrl.parse(url);
            } catch (RefusedAddressException e) {
                problems.add("url", Problem.Reason.INVALID_URL, String.valueOf(e.getMessage()));
            }
        }
    }

    private static void checkRecipients(List<String> recipients, Problems problems) {
        if (recipients.isEmpty()) {
            problems.add("to", Problem.Reason.REQUIRED, "is required: an email channel needs at least one address");
        } else if (problems.maxCount("to", recipients, MAX_RECIPIENTS)) {
            for (int index = 0; index < recipients.size(); index++) {
                if (!EmailAddresses.isValid(recipients.get(index))) {
                    problems.add(
                            "to[" + index + "]",
                            Problem.Reason.INVALID_EMAIL,
                            "must be one address such as team@example.com, not "
                                    + Texts.cut(recipients.get(index), MAX_QUOTED_LENGTH));
                }
            }
        }
    }

    private static void refuseIf(boolean isGiven, String field, String message, Problems problems) {
        if (isGiven) {
            problems.add(field, Problem.Reason.INVALID, message);
        }
    }
}
