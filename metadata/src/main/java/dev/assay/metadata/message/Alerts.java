package dev.assay.metadata.message;

import static java.util.stream.Collectors.toMap;

import dev.assay.metadata.database.Messages;
import dev.assay.metadata.database.Sql;
import dev.assay.metadata.dbt.Lineages;
import dev.assay.metadata.delivery.DeliveryRow;
import dev.assay.metadata.result.ResultRow;
import dev.assay.v1.Channel.Language;
import dev.assay.v1.Lineage;
import dev.assay.v1.ResultDetail;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Makes alerts of stored deliveries, with links into the web app. It reads in the open transaction. */
@Singleton
public class Alerts {
    /** No message lists more. Details hold sample rows, so they are read for these alone. */
    public static final int MAX_LISTED = 200;

    // Nothing in it can end a link in Markdown or HTML, and it leaves room for the rest of a chat message.
    private static final Pattern PUBLIC_URL =
            Pattern.compile("(?i)https?://[\\w.:\\[\\]-]{1,150}(?:/[\\w.~%/-]{0,100})?");

    private final String publicUrl;
    private final Language defaultLanguage;

    public Alerts(
            @ConfigProperty(name = "assay.public-url", defaultValue = "http://localhost:8080") String publicUrl,
            @ConfigProperty(name = "assay.language", defaultValue = "en") String language) {
        if (!PUBLIC_URL.matcher(publicUrl.strip()).matches()) {
            throw new IllegalArgumentException(
                    "ASSAY_PUBLIC_URL must be the web app's address, such as https://assay.example.com");
        }
        this.publicUrl = publicUrl.strip().replaceFirst("/+$", "");
        this.defaultLanguage = switch (language.strip().toLowerCase(Locale.ROOT)) {
            case "en" -> Language.EN;
            case "zh" -> Language.ZH;
            default -> throw new IllegalArgumentException("ASSAY_LANGUAGE must be en or zh");
        };
    }

    public Wording wording(Language language) {
        return new Wording(language == Language.EN || language == Language.ZH ? language : defaultLanguage, publicUrl);
    }

    /** The page that lists all that one message covers. */
    public String messageLink(long messageId) {
        return publicUrl + "/messages/" + messageId;
    }

    /** In the same order, but without those whose check has been deleted since they were read. */
    public Uni<List<Alert>> of(List<DeliveryRow> deliveries, Language language) {
        return subjects(DeliveryRow.resultIds(deliveries), MAX_LISTED)
                .map(subjects -> deliveries.stream()
                        .filter(delivery -> delivery.resultId == null || subjects.containsKey(delivery.resultId))
                        .map(delivery -> wording(Objects.requireNonNullElse(delivery.language, language))
                                .of(delivery, delivery.resultId == null ? null : subjects.get(delivery.resultId)))
                        .toList());
    }

    /** By result. Only the first {@code detailed} have their details. */
    public Uni<Map<Long, Subject>> subjects(List<Long> resultIds, int detailed) {
        if (resultIds.isEmpty()) {
            return Uni.createFrom().item(Map.of());
        }
        return details(resultIds.subList(0, Math.min(resultIds.size(), detailed)))
                .chain(details -> Sql.select(
                                Object[].class,
                                "select r, d.datasetName, c.checkName, d.timeZone from ResultRow r"
                                        + " join CheckRow c on c.id = r.checkId join DatasetRow d on d.id = r.datasetId"
                                        + " where r.id in (?1)",
                                resultIds)
                        .chain(rows -> Lineages.of(rows.stream()
                                        .map(row -> ((ResultRow) row[0]).datasetId)
                                        .toList())
                                .map(lineages -> rows.stream()
                                        .map(row -> subject(row, details, lineages))
                                        .collect(toMap(subject -> subject.result().id, subject -> subject)))));
    }

    private static Uni<Map<Long, ResultDetail>> details(List<Long> resultIds) {
        if (resultIds.isEmpty()) {
            return Uni.createFrom().item(Map.of());
        }
        return Sql.select(
                        Object[].class,
                        "select resultId, detail from ResultDetailRow where resultId in (?1)",
                        resultIds)
                .map(rows -> rows.stream()
                        .collect(toMap(
                                row -> (Long) row[0],
                                row -> Messages.read(ResultDetail.parser(), (byte[]) row[1]).toBuilder()
                                        .clearSample()
                                        .build())));
    }

    private static Subject subject(Object[] row, Map<Long, ResultDetail> details, Map<Long, Lineage> lineages) {
        ResultRow result = (ResultRow) row[0];
        String zone = (String) row[3];
        return new Subject(
                result,
                (String) row[1],
                (String) row[2],
                ZoneId.of(zone.isEmpty() ? "UTC" : zone),
                details.getOrDefault(result.id, ResultDetail.getDefaultInstance()),
                lineages.getOrDefault(result.datasetId, Lineage.getDefaultInstance()));
    }
}
