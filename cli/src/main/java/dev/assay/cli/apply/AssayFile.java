package dev.assay.cli.apply;

import dev.assay.cli.CommandFailure;
import dev.assay.cli.client.Master;
import dev.assay.cli.client.Refusals;
import dev.assay.engine.yaml.InvalidInput;
import dev.assay.engine.yaml.YamlNode;
import dev.assay.engine.yaml.YamlReader;
import dev.assay.engine.yaml.YamlWriter;
import dev.assay.v1.AppliedDataset;
import dev.assay.v1.ApplyRequest;
import dev.assay.v1.ApplyResponse;
import dev.assay.v1.ApplyServiceGrpc;
import dev.assay.v1.Channel;
import dev.assay.v1.Check;
import dev.assay.v1.DataSource;
import dev.assay.v1.Dataset;
import dev.assay.v1.Dimension;
import dev.assay.v1.Partitioning;
import dev.assay.v1.Problem;
import java.text.Normalizer;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** An {@code assay.yml} that has been read. Its shape is checked here, and its meaning by the master. */
public final class AssayFile {
    private final ApplyRequest request;
    private final Places places;

    private AssayFile(ApplyRequest request, Places places) {
        this.request = request;
        this.places = places;
    }

    /**
     * Reads a file's text.
     *
     * @throws InvalidInput at the first mistake
     */
    public static AssayFile parse(String name, String text, Map<String, String> environment) {
        Places places = new Places(name, text);
        YamlNode document = YamlReader.read(name, text);
        if (document.isNull()) {
            throw document.error("The file is empty: it needs 'data_sources', 'channels', 'datasets' or 'alert_rules'");
        }
        Section file = new Section(document, "The file", "", environment, places);
        ApplyRequest.Builder request = ApplyRequest.newBuilder()
                .addAllDataSources(file.each("data_sources", "A data source", AssayFile::source))
                .addAllChannels(file.each("channels", "A channel", AssayFile::channel))
                .addAllDatasets(file.each("datasets", "A dataset", AssayFile::dataset))
                .addAllAlertRules(file.each("alert_rules", "An alert rule", AlertSections::rule));
        file.section("daily_summary").map(AlertSections::summary).ifPresent(request::setDailySummary);
        file.refuseOthers();
        return new AssayFile(request.build(), places);
    }

    /** Sends the file. If the master refuses it, the failure gives each problem's place. */
    public ApplyResponse apply(Master master, boolean dryRun) {
        ApplyRequest sent = request.toBuilder().setValidateOnly(dryRun).build();
        try {
            return master.call(ApplyServiceGrpc::newBlockingStub, stub -> stub.apply(sent));
        } catch (CommandFailure failure) {
            List<Problem> problems = Refusals.problems(failure);
            if (problems.isEmpty()) {
                throw failure;
            }
            throw new CommandFailure(
                    problems.stream()
                            .map(this::describe)
                            .collect(Collectors.joining("\nerror: ", "", "\nNothing was applied.")),
                    failure);
        }
    }

    ApplyRequest request() {
        return request;
    }

    String describe(Problem problem) {
        return places.describe(problem);
    }

    private static DataSource source(Section section) {
        DataSource.Builder source = DataSource.newBuilder();
        section.text("name").ifPresent(source::setName);
        section.choice("type", DataSource.Type.values()).ifPresent(source::setType);
        section.choice("engine", DataSource.Engine.values()).ifPresent(source::setEngine);
        section.text("host").ifPresent(source::setHost);
        section.integer("port", 1, 65535).ifPresent(source::setPort);
        section.text("user").ifPresent(source::setUser);
        section.text("password").ifPresent(source::setPassword);
        section.bool("password_is_token").ifPresent(source::setPasswordIsToken);
        section.choice("tls", DataSource.Tls.values()).ifPresent(source::setTls);
        section.text("ca_cert").ifPresent(source::setCaCert);
        section.integer("max_concurrency", 1, Integer.MAX_VALUE).ifPresent(source::setMaxConcurrency);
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

    private static Channel channel(Section section) {
        Channel.Builder channel = Channel.newBuilder();
        section.text("name").ifPresent(channel::setName);
        section.choice("type", Channel.Type.values()).ifPresent(channel::setType);
        section.text("url").ifPresent(channel::setUrl);
        section.text("secret").ifPresent(channel::setSecret);
        section.texts("to").ifPresent(channel::addAllTo);
        section.choice("language", Channel.Language.values()).ifPresent(channel::setLanguage);
        section.textsByKey("mentions").forEach((owner, target) -> channel.putMentions(label(owner), target.strip()));
        section.bool("at_most_once").ifPresent(channel::setAtMostOnce);
        section.refuseOthers();
        section.require("name", "type");
        return channel.build();
    }

    private static AppliedDataset dataset(Section section) {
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
        section.section("partitioning").map(AssayFile::partitioning).ifPresent(dataset::setPartitioning);
        applied.addAllChecks(section.each("checks", "A check", AssayFile::check));
        section.refuseOthers();
        section.require("name");
        return applied.build();
    }

    private static Partitioning partitioning(Section section) {
        Partitioning.Builder partitioning = Partitioning.newBuilder();
        section.text("column").ifPresent(partitioning::setColumn);
        section.choice("grain", Partitioning.Grain.values()).ifPresent(partitioning::setGrain);
        section.text("updated_at_column").ifPresent(partitioning::setUpdatedAtColumn);
        section.integer("lookback", 1, Integer.MAX_VALUE).ifPresent(partitioning::setLookback);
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
        section.text("name").map(AssayFile::label).ifPresent(check::setCheckName);
        section.alias("name", "check_name");
        // Its variables belong to each run. SodaCL is YAML too, so it may also stand here without a '|'.
        section.verbatim("check_yml")
                .map(node -> node instanceof YamlNode.Scalar text ? text.text() : YamlWriter.write(node))
                .ifPresent(check::setCheckYml);
        section.integer("weight", 1, 100).ifPresent(check::setWeight);
        section.text("owner").map(AssayFile::label).ifPresent(check::setOwner);
        section.texts("alert_list").ifPresent(check::addAllAlertList);
        section.choice("dimension", Dimension.values()).ifPresent(check::setDimension);
        section.refuseOthers();
        section.require("check_yml");
        return check.build();
    }

    /** Pasted text may differ only in what nobody sees, which must not make a second check or a second owner. */
    static String label(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC).replace('\u00A0', ' ');
    }
}
