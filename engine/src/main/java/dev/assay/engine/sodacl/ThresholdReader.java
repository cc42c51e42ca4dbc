package dev.assay.engine.sodacl;

import dev.assay.engine.check.Threshold;
import dev.assay.engine.yaml.Fields;
import dev.assay.engine.yaml.InvalidInput;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Reads what a check is held against: from the rest of its line, or else from the keys under it. */
record ThresholdReader(Cursor line, Fields fields, SourceFile file) {
    Threshold fixed(boolean ofDurations) {
        ToDoubleFunction<Cursor> number = ofDurations ? ThresholdSyntax::millis : ThresholdSyntax::number;
        if (!line.atEnd()) {
            ignoreZones();
            return new Threshold.PassWhen(ThresholdSyntax.condition(line, number));
        }
        return ThresholdSyntax.zones(fields, number).orElseThrow(() -> missing(ofDurations ? "< 2h" : "> 0"));
    }

    Threshold change(HistorySyntax.ChangeWords words, boolean ofDurations) {
        return words.limitedBy(fixed(ofDurations && !words.percent()));
    }

    Threshold anomaly() {
        return HistorySyntax.anomaly(line, fields, file);
    }

    void ignoreZones() {
        for (String zone : List.of("warn", "fail")) {
            fields.get(zone)
                    .ifPresent(node ->
                            file.notice(node, "'" + zone + "' has no effect, since the check's line has a threshold"));
        }
    }

    InvalidInput missing(String example) {
        fields.refuseOthers();
        return line.error(
                line.position(),
                "This check has no threshold. Add one such as '" + example
                        + "' to its line, or 'warn' or 'fail' under it");
    }
}
