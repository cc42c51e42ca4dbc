package dev.assay.master.rpc;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.FieldMask;
import com.google.protobuf.Message;
import dev.assay.v1.Problem;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Field masks over a resource's top-level fields. */
public final class Masks {
    private Masks() {}

    /** {@code stored} with the masked fields taken from {@code update}. Callers ignore output-only fields. */
    @SuppressWarnings("unchecked")
    public static <T extends Message> T merge(T stored, T update, FieldMask mask) {
        Message.Builder merged = stored.toBuilder();
        Map<FieldDescriptor, Object> given = update.getAllFields();
        for (FieldDescriptor field : fields(update, mask)) {
            merged.clearField(field);
            if (given.containsKey(field)) {
                merged.setField(field, given.get(field));
            }
        }
        return (T) merged.build();
    }

    /** The names of the fields that differ. */
    public static <T extends Message> List<String> changedFields(T before, T after) {
        return before.getDescriptorForType().getFields().stream()
                .filter(field -> !before.getField(field).equals(after.getField(field)))
                .map(FieldDescriptor::getName)
                .toList();
    }

    private static Collection<FieldDescriptor> fields(Message update, FieldMask mask) {
        if (mask.getPathsCount() == 0) {
            return update.getAllFields().keySet();
        }
        if (mask.getPathsList().equals(List.of("*"))) {
            return update.getDescriptorForType().getFields();
        }
        return mask.getPathsList().stream().map(path -> field(update, path)).toList();
    }

    private static FieldDescriptor field(Message update, String path) {
        FieldDescriptor field = update.getDescriptorForType().findFieldByName(path);
        if (field == null) {
            throw Refusal.of(
                    "update_mask",
                    Problem.Reason.INVALID,
                    update.getDescriptorForType().getName() + " has no field " + path);
        }
        return field;
    }
}
