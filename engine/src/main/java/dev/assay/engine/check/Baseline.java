package dev.assay.engine.check;

/** The earlier value that a change check compares with. Earlier means by {@code execution_date}. */
public enum Baseline {
    PREVIOUS(""),
    SAME_TIME_YESTERDAY("same time yesterday"),
    SAME_DAY_LAST_WEEK("same day last week"),
    SAME_DAY_LAST_MONTH("same day last month"),
    AVG("avg last"),
    MIN("min last"),
    MAX("max last");

    private final String text;

    Baseline(String text) {
        this.text = text;
    }

    /** The words that follow {@code change} in SodaCL. */
    public String text() {
        return text;
    }

    /** Whether it is over several earlier dates, whose number follows its words. */
    public boolean isAggregate() {
        return this == AVG || this == MIN || this == MAX;
    }
}
