package dev.assay.cli.apply;

import dev.assay.engine.yaml.YamlNode;
import dev.assay.engine.yaml.YamlWriter;
import dev.assay.v1.AppliedDataset;
import dev.assay.v1.Channel;
import dev.assay.v1.Check;
import dev.assay.v1.DataSource;
import dev.assay.v1.Dataset;
import dev.assay.v1.Dimension;
import dev.assay.v1.Partitioning;
import dev.assay.v1.Template;
import dev.assay.v1.TemplateParameter;

/** Reads the sources, channels, datasets and templates of an {@code assay.yml}. */
final class RecordSections {
    private RecordSections() {}

    static DataSource source(Section section) {
        DataSource.Builder source = DataSource.newBuilder();
        section.text("name").ifPresent(source::setName);
        section.choice("type", DataSource.Type.values()).ifPresent(source::setType);
        section.choice("engine", DataSource.Engine.values()).ifPresent(source::setEngine);
        section.text("host").ifPresent(source::setHost);
        section.integer("port", 1, 65535).ifPresent(source::setPort);
        section.text("user").ifPresent(source::setUser);
        section.secret("password", "data_source", source.getName()).ifPresent(source::setPassword);
        section.bool("password_is_token").ifPresent(source::setPasswordIsToken);
        section.choice("tls", DataSource.Tls.values()).ifPresent(source::setTls);
        section.text("ca_cert").ifPresent(source::setCaCert);
        section.integer("max_concurrency", 1, 1000).ifPresent(source::setMaxConcurrency);
        section.duration("query_timeout").ifPresent(source::setQueryTimeout);
        section.text("catalog").ifPresent(source::setCatalog);
        section.text("db_name").ifPresent(source::setDbName);
        section.texts("include_db_list").ifPresent(source::addAllIncludeDbList);
        section.texts("exclude_db_list").ifPresent(source::addAllExcludeDbList);
        section.texts("worker_labels").ifPresent(source::addAllWorkerLabels);
        section.bool("is_active").ifPresent(source::setIsActive);
        section.text("schedule_interval").ifPresent(source::setScheduleInterval);
        section.bool("collect_samples").ifPresent(source::setCollectSamples);
        section.refuseOthers();
        section.require("name", "engine", "host", "user");
        return source.build();
    }

    static Channel channel(Section section) {
        Channel.Builder channel = Channel.newBuilder();
        section.text("name").ifPresent(channel::setName);
        section.choice("type", Channel.Type.values()).ifPresent(channel::setType);
        section.secret("url", "channel", channel.getName()).ifPresent(channel::setUrl);
        section.secret("secret", "channel", channel.getName()).ifPresent(channel::setSecret);
        section.texts("to").ifPresent(channel::addAllTo);
        section.choice("language", Channel.Language.values()).ifPresent(channel::setLanguage);
        section.textsByKey("mentions")
                .forEach((owner, target) -> channel.putMentions(section.label(owner), target.strip()));
        section.bool("at_most_once").ifPresent(channel::setAtMostOnce);
        section.refuseOthers();
        section.require("name", "type");
        return channel.build();
    }

    static AppliedDataset dataset(Section section) {
        AppliedDataset.Builder applied = AppliedDataset.newBuilder();
        Dataset.Builder dataset = applied.getDatasetBuilder();
        section.text("name").ifPresent(dataset::setDatasetName);
        section.alias("name", "dataset_name");
        section.text("schedule_interval").ifPresent(dataset::setScheduleInterval);
        section.text("time_zone").ifPresent(dataset::setTimeZone);
        section.bool("is_active").ifPresent(dataset::setIsActive);
        section.texts("masked_columns").ifPresent(columns -> {
            dataset.addAllMaskedColumns(columns);
            applied.setReplaceMaskedColumns(true);
        });
        section.texts("holidays").ifPresent(days -> applied.addAllHolidays(days).setReplaceHolidays(true));
        section.bool("allow_missing").ifPresent(applied::setAllowMissing);
        section.section("partitioning").map(RecordSections::partitioning).ifPresent(dataset::setPartitioning);
        applied.addAllChecks(section.each("checks", "A check", RecordSections::check));
        section.refuseOthers();
        section.require("name");
        return applied.build();
    }

    static Template template(Section section) {
        Template.Builder template = Template.newBuilder();
        section.text("name").map(section::label).ifPresent(template::setName);
        section.text("description").ifPresent(template::setDescription);
        section.literal("check_yml").ifPresent(template::setCheckYml);
        template.addAllParameters(section.each("parameters", "A parameter", RecordSections::parameter));
        section.refuseOthers();
        section.require("name", "check_yml");
        return template.build();
    }

    private static TemplateParameter parameter(Section section) {
        TemplateParameter.Builder parameter = TemplateParameter.newBuilder();
        section.text("name").ifPresent(parameter::setName);
        section.choice("kind", TemplateParameter.Kind.values()).ifPresent(parameter::setKind);
        section.refuseOthers();
        section.require("name", "kind");
        return parameter.build();
    }

    private static Partitioning partitioning(Section section) {
        Partitioning.Builder partitioning = Partitioning.newBuilder();
        section.text("column").ifPresent(partitioning::setColumn);
        section.choice("grain", Partitioning.Grain.values()).ifPresent(partitioning::setGrain);
        section.text("updated_at_column").ifPresent(partitioning::setUpdatedAtColumn);
        section.integer("lookback", 1, 5000).ifPresent(partitioning::setLookback);
        section.duration("allowed_lateness").ifPresent(partitioning::setAllowedLateness);
        section.text("format").ifPresent(partitioning::setFormat);
        section.text("column_time_zone").ifPresent(partitioning::setColumnTimeZone);
        section.verbatim("empty_weekdays").ifPresent(days -> partitioning.addAllEmptyWeekdays(Weekdays.read(days)));
        section.texts("empty_dates").ifPresent(partitioning::addAllEmptyDates);
        section.text("reprocess_channel").ifPresent(partitioning::setReprocessChannel);
        section.refuseOthers();
        section.require("column");
        return partitioning.build();
    }

    private static Check check(Section section) {
        Check.Builder check = Check.newBuilder();
        section.text("name").map(section::label).ifPresent(check::setCheckName);
        section.alias("name", "check_name");
        // Its variables belong to each run. SodaCL is YAML too, so it may also stand here without a '|'.
        section.verbatim("check_yml")
                .map(node -> node instanceof YamlNode.Scalar text ? text.text() : YamlWriter.write(node))
                .ifPresent(check::setCheckYml);
        section.integer("weight", 1, 100).ifPresent(check::setWeight);
        section.text("owner").map(section::label).ifPresent(check::setOwner);
        section.texts("alert_list").ifPresent(check::addAllAlertList);
        section.choice("dimension", Dimension.values()).ifPresent(check::setDimension);
        section.refuseOthers();
        section.require("check_yml");
        return check.build();
    }
}
