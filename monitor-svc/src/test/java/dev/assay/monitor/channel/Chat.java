package dev.assay.monitor.channel;

import dev.assay.testkit.DingTalkStandIn;
import dev.assay.testkit.FeishuStandIn;
import dev.assay.testkit.RobotStandIn;
import dev.assay.testkit.SlackStandIn;
import dev.assay.testkit.WeComStandIn;
import dev.assay.v1.Channel;
import java.time.Clock;

/** The chat services, for the suite that they share. */
public enum Chat {
    WECOM,
    DINGTALK,
    FEISHU,
    SLACK;

    Channel.Type type() {
        return Channel.Type.valueOf(name());
    }

    RobotStandIn start(Clock clock) {
        return switch (this) {
            case WECOM -> WeComStandIn.start(clock);
            case DINGTALK -> DingTalkStandIn.start(clock);
            case FEISHU -> FeishuStandIn.start(clock);
            case SLACK -> SlackStandIn.start(clock);
        };
    }

    String mention(String userId) {
        return switch (this) {
            case WECOM, SLACK -> "<@" + userId + ">";
            case DINGTALK -> "@" + userId;
            case FEISHU -> "<at user_id=\"" + userId + "\">";
        };
    }
}
