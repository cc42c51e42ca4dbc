package dev.assay.cli.apply;

import dev.assay.engine.yaml.YamlWriter;
import dev.assay.v1.AlertMatch;
import dev.assay.v1.AlertRule;
import dev.assay.v1.AppliedDataset;
import dev.assay.v1.ApplyRequest;
import dev.assay.v1.Channel;
import dev.assay.v1.Check;
import dev.assay.v1.DailySummary;
import dev.assay.v1.DataSource;
import dev.assay.v1.Dataset;
import dev.assay.v1.Partitioning;
import dev.assay.v1.SecretName;
import dev.assay.v1.Template;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes a request as the {@code assay.yml} that gives it again. No secret in the request is ever written. */
public final class AssayText {
    private static final DailySummary NO_SUMMARY =
            DailySummary.newBuilder().setTime("09:00").setTimeZone("UTC").build();

    private final Map<SecretName, String> variables;
    private final boolean isWhole;
    private final List<Block> sections = new ArrayList<>();
    private boolean needsExactNames;

    private AssayText(Map<SecretName, String> variables, boolean isWhole) {
        this.variables = variables;
        this.isWhole = isWhole;
    }

    /** A part of a system. {@code variables} names the one that stands for each secret. */
    public static String write(ApplyRequest request, Map<SecretName, String> variables) {
        return new AssayText(variables, false).text(request);
    }

    /** A whole system. Its empty sections are written too, so that {@code --prune} empties them. */
    static String writeWhole(ApplyRequest request, Map<SecretName, String> variables) {
        return new AssayText(variables, true).text(request);
    }

    private String text(ApplyRequest request) {
        add("data_sources", request.getDataSourcesList(), this::source);
        add("channels", request.getChannelsList(), this::channel);
        add("alert_rules", request.getAlertRulesList(), this::rule);
        if (request.hasDailySummary() && !request.getDailySummary().equals(NO_SUMMARY)) {
            sections.add(new Block().block("daily_summary", summary(request.getDailySummary())));
        }
        add("templates", request.getTemplatesList(), this::template);
        add("datasets", request.getDatasetsList(), this::dataset);
        if (needsExactNames) {
            sections.add(0, new Block().flag("exact_names", true, false));
        }
        return sections.stream()
                .map(section -> YamlWriter.write(section.node()))
                .collect(Collectors.joining("\n"));
    }

    private <T> void add(String key, List<T> records, Function<T, Block> writer) {
        if (isWhole || !records.isEmpty()) {
            sections.add(new Block().each(key, records, writer).orEmptyList(key));
        }
    }

    private Block source(DataSource source) {
        return new Block()
                .text("name", source.getName())
                .choice("type", source.getType())
                .choice("engine", source.getEngine())
                .text("host", source.getHost())
                .number("port", source.getPort(), 0)
                .text("user", source.getUser())
                .literal("password", secret("data_source", source.getName(), "password"))
                .flag("password_is_token", source.getPasswordIsToken(), false)
                .choice("tls", source.getTls())
                .text("ca_cert", source.getCaCert())
                .text("catalog", source.getCatalog())
                .text("db_name", source.getDbName())
                .texts("include_db_list", source.getIncludeDbListList())
                .texts("exclude_db_list", source.getExcludeDbListList())
                .text("schedule_interval", source.getScheduleInterval())
                .flag("is_active", !source.hasIsActive() || source.getIsActive(), true)
                .number("max_concurrency", source.getMaxConcurrency(), 0)
                .duration("query_timeout", source.getQueryTimeout())
                .texts("worker_labels", source.getWorkerLabelsList())
                .flag("collect_samples", !source.hasCollectSamples() || source.getCollectSamples(), true);
    }

    private Block channel(Channel channel) {
        Block mentions = new Block();
        new TreeMap<>(channel.getMentionsMap()).forEach((owner, target) -> mentions.text(label(owner), target));
        return new Block()
                .text("name", channel.getName())
                .choice("type", channel.getType())
                .literal("url", secret("channel", channel.getName(), "url"))
                .literal("secret", secret("channel", channel.getName(), "secret"))
                .texts("to", channel.getToList())
                .choice("language", channel.getLanguage())
                .block("mentions", mentions)
                .flag("at_most_once", channel.getAtMostOnce(), false);
    }

    private Block dataset(AppliedDataset applied) {
        Dataset dataset = applied.getDataset();
        return new Block()
                .text("name", dataset.getDatasetName())
                .text("schedule_interval", dataset.getScheduleInterval())
                .text("time_zone", dataset.getTimeZone())
                .flag("is_active", !dataset.hasIsActive() || dataset.getIsActive(), true)
                .flag("allow_missing", applied.getAllowMissing(), false)
                .texts("masked_columns", dataset.getMaskedColumnsList())
                .texts("holidays", applied.getHolidaysList())
                .block("partitioning", partitioning(dataset.getPartitioning()))
                .each("checks", applied.getChecksList(), this::check);
    }

    private static Block partitioning(Partitioning partitioning) {
        return new Block()
                .text("column", partitioning.getColumn())
                .choice("grain", partitioning.getGrain())
                .text("format", partitioning.getFormat())
                .text("column_time_zone", partitioning.getColumnTimeZone())
                .text("updated_at_column", partitioning.getUpdatedAtColumn())
                .number("lookback", partitioning.getLookback(), 0)
                .duration("allowed_lateness", partitioning.getAllowedLateness())
                .choices("empty_weekdays", partitioning.getEmptyWeekdaysList())
                .texts("empty_dates", partitioning.getEmptyDatesList())
                .text("reprocess_channel", partitioning.getReprocessChannel());
    }

    private Block check(Check check) {
        return new Block()
                .text("name", label(check.getCheckName()))
                .literal("check_yml", check.getCheckYml())
                .number("weight", check.getWeight(), 1)
                .text("owner", label(check.getOwner()))
                .texts("alert_list", check.getAlertListList())
                .choice("dimension", check.getDimension());
    }

    private Block rule(AlertRule rule) {
        return new Block()
                .text("name", label(rule.getName()))
                .block("match", match(rule.getMatch()))
                .texts("alert_list", rule.getAlertListList())
                .number("after_failures", rule.getAfterFailures(), 1)
                .choices("group_by", rule.getGroupByList())
                .duration("group_wait", rule.getGroupWait())
                .duration("repeat_interval", rule.getRepeatInterval())
                .block(
                        "quiet_hours",
                        new Block()
                                .text("start", rule.getQuietHours().getStart())
                                .text("end", rule.getQuietHours().getEnd())
                                .text("time_zone", rule.getQuietHours().getTimeZone()))
                .block(
                        "escalation",
                        new Block()
                                .duration("after", rule.getEscalation().getAfter())
                                .texts("alert_list", rule.getEscalation().getAlertListList()))
                .literal("template", rule.getTemplate());
    }

    private Block match(AlertMatch match) {
        return new Block()
                .texts("sources", match.getSourcesList())
                .texts("datasets", match.getDatasetsList())
                .texts("owners", match.getOwnersList().stream().map(this::label).toList())
                .choices("dimensions", match.getDimensionsList())
                .choices("states", match.getStatesList())
                .number("min_weight", match.getMinWeight(), 0)
                .number("max_weight", match.getMaxWeight(), 0);
    }

    private static Block summary(DailySummary summary) {
        return new Block()
                .texts("alert_list", summary.getAlertListList())
                .orEmptyList("alert_list")
                .text("time", summary.getTime())
                .text("time_zone", summary.getTimeZone());
    }

    private Block template(Template template) {
        return new Block()
                .text("name", label(template.getName()))
                .text("description", template.getDescription())
                .literal("check_yml", template.getCheckYml())
                .each(
                        "parameters",
                        template.getParametersList(),
                        parameter ->
                                new Block().text("name", parameter.getName()).choice("kind", parameter.getKind()));
    }

    private String secret(String kind, String name, String field) {
        String variable = variables.get(SecretName.newBuilder()
                .setKind(kind)
                .setName(name)
                .setField(field)
                .build());
        return variable == null ? "" : "${?" + variable + "}";
    }

    private String label(String text) {
        needsExactNames |= !Labels.plain(text).equals(text);
        return text;
    }
}
