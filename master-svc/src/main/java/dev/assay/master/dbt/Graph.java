package dev.assay.master.dbt;

import dev.assay.metadata.dbt.Lineages;
import dev.assay.v1.DbtNode;
import dev.assay.v1.Dependent;
import dev.assay.v1.Lineage;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A project's nodes, and which are built from which. */
final class Graph {
    private static final int MAX_EXPOSURES = Lineages.MAX_LISTED / 4;

    private final List<Dependent> dependents = new ArrayList<>();
    private final List<List<Integer>> children = new ArrayList<>();
    private final Map<String, List<Integer>> byDataset = new TreeMap<>();

    Graph(List<DbtNode> nodes) {
        Map<String, Integer> positions = new HashMap<>();
        for (DbtNode node : nodes) {
            int position = dependents.size();
            positions.put(node.getUniqueId(), position);
            dependents.add(Dependent.newBuilder()
                    .setName(node.getName())
                    .setKind(node.getKind())
                    .setOwner(node.getOwner())
                    .build());
            children.add(new ArrayList<>());
            if (!node.getDatasetName().isEmpty()) {
                byDataset
                        .computeIfAbsent(node.getDatasetName(), name -> new ArrayList<>())
                        .add(position);
            }
        }
        for (int child = 0; child < nodes.size(); child++) {
            for (String parent : nodes.get(child).getParentsList()) {
                Integer position = positions.get(parent);
                if (position != null) {
                    children.get(position).add(child);
                }
            }
        }
    }

    /** What is downstream of each dataset that a node names. */
    Map<String, Lineage> lineages() {
        Map<String, Lineage> all = new TreeMap<>();
        int[] queue = new int[dependents.size()];
        byDataset.forEach((dataset, starts) -> all.put(dataset, downstream(starts, queue)));
        return all;
    }

    private Lineage downstream(List<Integer> starts, int[] queue) {
        BitSet seen = new BitSet();
        int size = 0;
        for (int start : starts) {
            seen.set(start);
            queue[size++] = start;
        }
        for (int next = 0; next < size; next++) {
            for (int child : children.get(queue[next])) {
                if (!seen.get(child)) {
                    seen.set(child);
                    queue[size++] = child;
                }
            }
        }
        // Exposures are the farthest and what people notice, so they have places of their own.
        List<Dependent> models = new ArrayList<>();
        List<Dependent> exposures = new ArrayList<>();
        for (int next = starts.size(); next < size; next++) {
            Dependent found = dependents.get(queue[next]);
            boolean isExposure = found.getKind().equals("exposure");
            List<Dependent> list = isExposure ? exposures : models;
            if (list.size() < Lineages.MAX_LISTED) {
                list.add(found);
            }
        }
        int modelCount = Math.min(models.size(), Lineages.MAX_LISTED - Math.min(exposures.size(), MAX_EXPOSURES));
        return Lineage.newBuilder()
                .addAllDependents(models.subList(0, modelCount))
                .addAllDependents(exposures.subList(0, Math.min(exposures.size(), Lineages.MAX_LISTED - modelCount)))
                .setTotalSize(size - starts.size())
                .build();
    }
}
