package dev.assay.metadata.message;

import dev.assay.v1.Channel.Language;
import dev.assay.v1.LocalText;
import java.util.Locale;

/** The fixed words of messages, in each language. */
public enum Phrase {
    FAILED("Failed", "失败"),
    WARNING("Warning", "警告"),
    ERROR("Error", "错误"),
    RECOVERED("Recovered", "已恢复"),
    RESOLVED("Resolved", "已解决"),
    ALERT("Alert", "告警"),
    NOTICE("Notice", "通知"),
    LABELLED("%s: %s", "%s：%s"),
    CHECK_ON_TABLE("%s on %s", "%s（%s）"),
    TABLE("Table", "表"),
    SEGMENT("Segment", "分组"),
    VALUE("Value", "结果值"),
    THRESHOLD("Threshold", "阈值"),
    EXPECTED_RANGE("Expected range", "预期范围"),
    COMPARED_WITH("Compared with", "对比值"),
    REASON("Reason", "原因"),
    DATE("Date", "数据日期"),
    OWNER("Owner", "负责人"),
    DOWNSTREAM("Downstream", "下游"),
    FURTHER("and %d more", "另有 %d 个"),
    COMMA(", ", "、"),
    EXPECTED("expected %s", "应 %s"),
    BETWEEN("%s to %s", "%s 至 %s"),
    AT_LEAST("at least %s", "不低于 %s"),
    AT_MOST("at most %s", "不高于 %s"),
    DAY("day", "天"),
    HOUR("hour", "小时"),
    MINUTE("minute", "分钟"),
    SECOND("second", "秒"),
    MANY("%d alerts (%s)", "%d 条告警（%s）"),
    MORE("and %d more", "另有 %d 条"),
    SEE_ALL("See all %d in Assay", "在 Assay 中查看全部 %d 条"),
    OPEN("Open in Assay", "在 Assay 中查看"),
    SEE_ABOVE("Please see the alert above.", "请查看上方的告警。"),
    TEST_TITLE("Test message from Assay", "来自 Assay 的测试消息"),
    TEST_TEXT("This channel works. Alerts will arrive here.", "此渠道工作正常，告警将发送到这里。");

    private final String english;
    private final String chinese;

    Phrase(String english, String chinese) {
        this.english = english;
        this.chinese = chinese;
    }

    public String in(Language language, Object... arguments) {
        return String.format(Locale.ROOT, language == Language.ZH ? chinese : english, arguments);
    }

    static String pick(LocalText text, Language language) {
        return language == Language.ZH && !text.getChinese().isEmpty() ? text.getChinese() : text.getEnglish();
    }
}
