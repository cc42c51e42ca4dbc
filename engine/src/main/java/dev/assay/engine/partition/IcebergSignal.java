package dev.assay.engine.partition;

import dev.assay.engine.catalog.Table;
import dev.assay.engine.partition.ContentDigest.Content;
import dev.assay.engine.source.Session;
import dev.assay.engine.source.SourceEngine;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Tells change from an Iceberg table's metadata. That clears most partitions and names the rest as suspects, whose
 * checksum then decides. The metadata is read first, so a write that lands in between is a suspect next time.
 */
final class IcebergSignal implements ChangeSignal {
    private final Session session;
    private final Grid grid;
    private final Table table;
    private final PartitionColumn column;
    private final IcebergField field;

    private IcebergSignal(Session session, Grid grid, Table table, PartitionColumn column, IcebergField field) {
        this.session = session;
        this.grid = grid;
        this.table = table;
        this.column = column;
        this.field = field;
    }

    /** Empty unless the table is Iceberg's, and partitioned by the layout's column. */
    static Optional<ChangeSignal> find(Session session, Layout layout, Table table) {
        if (session.settings().engine() != SourceEngine.TRINO) {
            return Optional.empty();
        }
        PartitionColumn column = new PartitionColumn(layout, table, session.dialect());
        return table.column(layout.column())
                .flatMap(source -> IcebergField.find(session, table, source))
                .map(field -> new IcebergSignal(session.inZone(ZoneOffset.UTC), layout.grid(), table, column, field));
    }

    @Override
    public Fingerprint read(Span partition) {
        return fingerprints(metadata(), Set.of(partition), Map.of()).getOrDefault(partition, Fingerprint.ABSENT);
    }

    @Override
    public boolean isStill(Span partition, Fingerprint before) {
        return IcebergView.isOf(before.mark(), IcebergMetadata.currentSnapshot(session, table))
                || fingerprints(metadata(), Set.of(partition), Map.of(partition, before))
                        .getOrDefault(partition, Fingerprint.ABSENT)
                        .isSameData(before);
    }

    @Override
    public Survey sweep(Question question) {
        Set<Span> all = new TreeSet<>(question.wanted());
        all.addAll(question.known().keySet());
        Span underWay = grid.holding(question.now());
        String snapshot = IcebergMetadata.currentSnapshot(session, table);
        Optional<Strays> counted = IcebergStrays.recall(question.mark(), snapshot, underWay);
        Map<Span, Fingerprint> found = new TreeMap<>();
        if (counted.isPresent()
                && all.stream()
                        .allMatch(span -> IcebergView.isOf(known(question, span).mark(), snapshot))) {
            question.wanted().forEach(span -> found.put(span, known(question, span)));
            return new Survey(found, question.mark(), Kind.TABLE_METADATA, true, counted.get());
        }
        IcebergMetadata metadata = metadata();
        found.putAll(fingerprints(metadata, all, question.known()));
        Strays strays = counted.filter(any -> metadata.current().equals(snapshot))
                .orElseGet(() -> new IcebergStrays(session, table, column, underWay).count(metadata));
        return new Survey(
                found, IcebergStrays.note(metadata.current(), underWay, strays), Kind.TABLE_METADATA, true, strays);
    }

    private static Fingerprint known(Question question, Span partition) {
        return question.known().getOrDefault(partition, Fingerprint.ABSENT);
    }

    private Map<Span, Fingerprint> fingerprints(
            IcebergMetadata metadata, Collection<Span> partitions, Map<Span, Fingerprint> known) {
        IcebergView view = new IcebergView(metadata, field, column, partitions);
        Map<Span, Fingerprint> found = new TreeMap<>();
        List<Span> suspects = new ArrayList<>();
        for (Span span : partitions) {
            Fingerprint before = known.getOrDefault(span, Fingerprint.ABSENT);
            if (!view.hasFiles(span)) {
                found.put(span, marked(Fingerprint.ABSENT, view.mark(span)));
            } else if (view.isUnchanged(span, before.mark())) {
                found.put(span, marked(before, view.mark(span)));
            } else {
                suspects.add(span);
            }
        }
        Map<Span, Content> contents = new ContentDigest(session, table, column).read(suspects);
        for (Span span : suspects) {
            Content content = contents.get(span);
            Fingerprint now = content == null
                    ? Fingerprint.ABSENT
                    : new Fingerprint(content.rows(), view.lastWrite(span), Long.toHexString(content.checksum()), "");
            Fingerprint before = known.getOrDefault(span, Fingerprint.ABSENT);
            found.put(span, marked(now.isSameData(before) ? before : now, view.mark(span)));
        }
        return found;
    }

    private IcebergMetadata metadata() {
        return IcebergMetadata.read(session, table, field, column);
    }

    private static Fingerprint marked(Fingerprint data, String mark) {
        return new Fingerprint(data.rows(), data.lastUpdated(), data.digest(), mark);
    }
}
