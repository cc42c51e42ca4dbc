package dev.assay.master.apply;

import dev.assay.master.access.Caller;
import dev.assay.master.rpc.Changes;
import dev.assay.master.rpc.Problems;
import dev.assay.metadata.database.Steps;
import dev.assay.v1.ApplyResponse;
import dev.assay.v1.Problem;
import io.smallrye.mutiny.Uni;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * An apply under way, seen from one place in the request.
 *
 * @param checkNames for each dataset applied so far, the names that its checks in the request came to have
 */
record Work(
        Caller caller,
        Comparison before,
        Problems problems,
        ApplyResponse.Builder response,
        Map<String, Set<String>> checkNames) {
    static Work start(Caller caller, Comparison before) {
        return new Work(caller, before, new Problems(), ApplyResponse.newBuilder(), new HashMap<>());
    }

    Work at(String list, int index) {
        return new Work(caller, before, problems.at(list + "[" + index + "]"), response, checkNames);
    }

    void warn(Problem warning) {
        response.addWarnings(warning.toBuilder().setField(problems.path(warning.getField())));
    }

    void unchanged(String kind, String name) {
        response.addChanges(Changes.of(kind, name, false, List.of()));
    }

    Uni<Void> skip(String kind, String name) {
        unchanged(kind, name);
        return Steps.done();
    }
}
