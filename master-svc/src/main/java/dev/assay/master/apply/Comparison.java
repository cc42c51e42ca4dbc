package dev.assay.master.apply;

import com.google.protobuf.Message;
import dev.assay.v1.AlertRule;
import dev.assay.v1.Channel;
import dev.assay.v1.DataSource;
import dev.assay.v1.Problem;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How a request stands to what was stored before it. What it gives as stored is neither locked nor judged again: a
 * stored rule may name a source that has been renamed since, and a stored partitioning a column that was dropped.
 *
 * @param records those that the request may change
 * @param sameSettings the datasets that are given as stored, their checks aside
 * @param sameDatasets those that are given as stored with their checks too, each with its warnings
 */
record Comparison(Records records, Set<String> sameSettings, Map<String, List<Problem>> sameDatasets) {
    static Comparison with(Records records) {
        return new Comparison(records, new HashSet<>(), new HashMap<>());
    }

    boolean isAsStored(String datasetName) {
        return sameDatasets.containsKey(datasetName);
    }

    boolean isAsStored(DataSource source) {
        return holds(
                "data_source",
                source.getName(),
                source.toBuilder()
                        .setIsActive(!source.hasIsActive() || source.getIsActive())
                        .setCollectSamples(!source.hasCollectSamples() || source.getCollectSamples())
                        .build());
    }

    boolean isAsStored(Channel channel) {
        return holds("channel", channel.getName(), channel);
    }

    boolean isAsStored(AlertRule rule) {
        return holds(
                "alert_rule",
                rule.getName(),
                rule.toBuilder()
                        .setMatch(rule.getMatch())
                        .setAfterFailures(rule.getAfterFailures() == 0 ? 1 : rule.getAfterFailures())
                        .build());
    }

    private boolean holds(String kind, String name, Message settings) {
        return records.find(kind, name).filter(settings::equals).isPresent();
    }
}
