package dev.assay.master.partition;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.partition.Grid;
import dev.assay.engine.partition.Span;
import dev.assay.metadata.database.Batches;
import dev.assay.metadata.database.Steps;
import dev.assay.metadata.delivery.DeliveryQueue;
import dev.assay.metadata.delivery.Outgoing;
import dev.assay.v1.LocalText;
import dev.assay.v1.NoticeContent;
import io.smallrye.mutiny.Uni;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import jakarta.enterprise.context.ApplicationScoped;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;

/** Tells the dataset's reprocess channel of each loss and each change once, in the transaction that notes it. */
@ApplicationScoped
class ReprocessHook {
    private static final int PARTITIONS_PER_CALL = 100;

    private final DeliveryQueue deliveries;
    private final Clock clock;

    ReprocessHook(DeliveryQueue deliveries, Clock clock) {
        this.deliveries = deliveries;
        this.clock = clock;
    }

    Uni<Void> tell(Ledgers.Open open) {
        String channel = open.dataset().reprocessChannel;
        Ledger.Findings findings = open.ledger().findings();
        List<Span> all = Stream.concat(findings.lost().stream(), findings.changed().stream())
                .sorted()
                .toList();
        if (channel.isEmpty() || all.isEmpty()) {
            return Steps.done();
        }
        List<Outgoing> calls = Batches.of(all, PARTITIONS_PER_CALL).stream()
                .map(some -> Outgoing.notice(channel, content(open, some)))
                .toList();
        return deliveries.add(calls, clock.instant());
    }

    private static NoticeContent content(Ledgers.Open open, List<Span> partitions) {
        String dataset = open.dataset().datasetName;
        Grid grid = open.expectations().grid();
        JsonArray entries = new JsonArray();
        for (Span partition : partitions) {
            entries.add(new JsonObject()
                    .put("partition", grid.name(partition))
                    .put("state", open.ledger().findings().lost().contains(partition) ? "missing" : "changed")
                    .put("row_count", open.ledger().find(partition).orElseThrow().rowCount)
                    .put("execution_date", partition.start().toString())
                    .put("data_interval_end", partition.end().toString()));
        }
        return NoticeContent.newBuilder()
                .setEvent("reprocess")
                .setTitle(LocalText.newBuilder()
                        .setEnglish("Partitions of " + dataset + " are missing or have changed")
                        .setChinese(dataset + " 的分区缺失或已变更"))
                .addFacts(NoticeContent.Fact.newBuilder()
                        .setLabel(
                                LocalText.newBuilder().setEnglish("Partitions").setChinese("分区"))
                        .setText(LocalText.newBuilder()
                                .setEnglish(partitions.stream().map(grid::name).collect(joining(", ")))))
                .setLinkPath("/datasets/"
                        + URLEncoder.encode(dataset, StandardCharsets.UTF_8).replace("+", "%20") + "/partitions")
                .setDatasetName(dataset)
                .setDataJson(new JsonObject().put("partitions", entries).encode())
                .build();
    }
}
