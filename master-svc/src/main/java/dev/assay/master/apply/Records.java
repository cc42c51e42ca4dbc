package dev.assay.master.apply;

import com.google.protobuf.Message;
import dev.assay.master.check.CheckMessages;
import dev.assay.v1.AppliedDataset;
import dev.assay.v1.ApplyRequest;
import dev.assay.v1.ExportResponse;
import dev.assay.v1.SecretName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Stored settings, found by the kind and name that a change has. */
final class Records {
    private final Map<List<String>, Message> byKindAndName = new HashMap<>();
    private final Set<SecretName> secrets;

    /** Starts with all but the datasets. */
    Records(ExportResponse head) {
        ApplyRequest all = head.getConfiguration();
        all.getDataSourcesList().forEach(source -> put("data_source", source.getName(), source));
        all.getChannelsList().forEach(channel -> put("channel", channel.getName(), channel));
        all.getAlertRulesList().forEach(rule -> put("alert_rule", rule.getName(), rule));
        all.getTemplatesList().forEach(template -> put("template", template.getName(), template));
        put("daily_summary", "settings", all.getDailySummary());
        secrets = Set.copyOf(head.getSecretsList());
    }

    void add(AppliedDataset dataset) {
        String name = dataset.getDataset().getDatasetName();
        put("dataset", name, dataset.toBuilder().clearChecks().build());
        dataset.getChecksList()
                .forEach(check -> put("check", CheckMessages.fullName(name, check.getCheckName()), check));
    }

    Optional<Message> find(String kind, String name) {
        return Optional.ofNullable(byKindAndName.get(List.of(kind, name)));
    }

    boolean hasSecret(String kind, String name, String field) {
        return secrets.contains(StoredSettings.secret(kind, name, field));
    }

    private void put(String kind, String name, Message settings) {
        byKindAndName.put(List.of(kind, name), settings);
    }
}
