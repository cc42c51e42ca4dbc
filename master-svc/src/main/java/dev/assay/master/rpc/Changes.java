package dev.assay.master.rpc;

import dev.assay.v1.Change;
import java.util.List;

/** Describes what saving did to a record. */
public final class Changes {
    private Changes() {}

    public static Change of(String kind, String name, boolean isNew, List<String> changedFields) {
        Change.Builder change = Change.newBuilder().setKind(kind).setName(name);
        if (isNew) {
            return change.setAction(Change.Action.CREATED).build();
        }
        return change.setAction(changedFields.isEmpty() ? Change.Action.UNCHANGED : Change.Action.UPDATED)
                .addAllFields(changedFields)
                .build();
    }
}
