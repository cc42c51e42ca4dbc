package dev.assay.metadata.delivery;

import dev.assay.v1.LocalText;
import dev.assay.v1.NoticeContent;

/** Builds the parts of a notice, which is stored in both languages. */
public final class LocalTexts {
    private LocalTexts() {}

    public static LocalText text(String english, String chinese) {
        return LocalText.newBuilder().setEnglish(english).setChinese(chinese).build();
    }

    public static NoticeContent.Fact fact(LocalText label, LocalText text) {
        return NoticeContent.Fact.newBuilder().setLabel(label).setText(text).build();
    }

    /** For a value that no language translates, such as a name. */
    public static NoticeContent.Fact fact(LocalText label, String value) {
        return fact(label, text(value, value));
    }
}
