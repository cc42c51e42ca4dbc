package dev.assay.monitor.channel;

import io.vertx.core.json.DecodeException;
import io.vertx.core.json.Json;
import io.vertx.core.json.JsonObject;
import java.util.function.BiFunction;

/** Reads the code with which a chat robot refuses inside an HTTP 200. Its text is left out, as it may quote the key. */
final class RobotReplies {
    private RobotReplies() {}

    /** {@code judgeCode} gets any code but zero, and the start of a sentence about it. */
    static Outcome judge(String reply, String service, String field, BiFunction<Integer, String, Outcome> judgeCode) {
        if (decode(reply) instanceof JsonObject object && object.getValue(field) instanceof Number code) {
            return code.intValue() == 0
                    ? Outcome.SENT
                    : judgeCode.apply(code.intValue(), service + " answered " + field + " " + code.intValue());
        }
        return Outcome.unknown("the reply has no " + field + ", so it is not " + service + "'s");
    }

    private static Object decode(String reply) {
        try {
            return Json.decodeValue(reply);
        } catch (DecodeException e) {
            return reply;
        }
    }
}
