package dev.assay.master.apply;

import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Duration;
import com.google.protobuf.Message;
import dev.assay.v1.Change;
import dev.assay.v1.FieldDifference;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Spells out how a record's settings change, with the keys and words of an {@code assay.yml}. */
final class Differences {
    private static final List<String> SECRETS = List.of("password", "url", "secret");
    private static final Set<String> NAMES = Set.of("name", "dataset_name", "check_name");

    private Differences() {}

    static Change addTo(Change change, Records before, Records after) {
        Change.Builder full =
                change.toBuilder().addAllDifferences(between(fields(before, change), fields(after, change)));
        for (String secret : SECRETS) {
            if (change.getFieldsList().contains(secret)
                    || (change.getAction() == Change.Action.CREATED
                            && after.hasSecret(change.getKind(), change.getName(), secret))) {
                full.addDifferencesBuilder().setField(secret).setIsSecret(true);
            }
        }
        return full.build();
    }

    /** What goes with a record that is deleted. */
    static List<FieldDifference> ofRemoval(Message settings) {
        return between(fields(settings), Map.of());
    }

    static List<FieldDifference> between(Message before, Message after) {
        return between(fields(before), fields(after));
    }

    private static List<FieldDifference> between(Map<String, String> before, Map<String, String> after) {
        Set<String> fields = new LinkedHashSet<>(after.keySet());
        fields.addAll(before.keySet());
        fields.removeAll(NAMES);
        List<FieldDifference> differences = new ArrayList<>();
        for (String field : fields) {
            String old = before.getOrDefault(field, "");
            String now = after.getOrDefault(field, "");
            if (!old.equals(now)) {
                differences.add(FieldDifference.newBuilder()
                        .setField(field)
                        .setOldValue(old)
                        .setNewValue(now)
                        .build());
            }
        }
        return differences;
    }

    private static Map<String, String> fields(Records records, Change change) {
        return records.find(change.getKind(), change.getName())
                .map(Differences::fields)
                .orElse(Map.of());
    }

    private static Map<String, String> fields(Message settings) {
        Map<String, String> fields = new LinkedHashMap<>();
        settings.getAllFields().forEach((field, value) -> {
            if (value instanceof Message inner && !(value instanceof Duration)) {
                // A file has a dataset's own keys beside its checks.
                String prefix = field.getName().equals("dataset") ? "" : field.getName() + ".";
                fields(inner).forEach((key, text) -> fields.put(prefix + key, text));
            } else {
                fields.put(field.getName(), text(value));
            }
        });
        return fields;
    }

    private static String text(Object value) {
        if (value instanceof List<?> items) {
            return items.stream().map(Differences::text).collect(Collectors.joining(", ", "[", "]"));
        }
        if (value instanceof EnumValueDescriptor choice) {
            return choice.getName().toLowerCase(Locale.ROOT);
        }
        if (value instanceof Duration length) {
            return length.getSeconds() == 0
                    ? ""
                    : java.time.Duration.ofSeconds(length.getSeconds())
                            .toString()
                            .substring("PT".length())
                            .toLowerCase(Locale.ROOT);
        }
        if (value instanceof Message pair) {
            return pair.getAllFields().values().stream().map(Differences::text).collect(Collectors.joining(": "));
        }
        return value.toString();
    }
}
