package dev.assay.metadata.channel;

import dev.assay.metadata.database.Row;
import dev.assay.metadata.database.TextList;
import dev.assay.v1.Channel;
import io.vertx.core.json.JsonObject;
import jakarta.persistence.Convert;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.hibernate.annotations.DynamicUpdate;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;
import org.jspecify.annotations.Nullable;

/** A stored channel. */
@Entity
@DynamicUpdate
@Table(name = "channel")
public class ChannelRow extends Row {
    public String name = "";

    @Enumerated(EnumType.STRING)
    @JdbcTypeCode(SqlTypes.VARCHAR)
    public Channel.Type type;

    public byte[] sealedUrl;
    public byte @Nullable [] sealedSecret;
    public String urlHost = "";

    @Convert(converter = TextList.class)
    public List<String> recipients = List.of();

    @Enumerated(EnumType.STRING)
    @JdbcTypeCode(SqlTypes.VARCHAR)
    public Channel.Language language = Channel.Language.LANGUAGE_UNSPECIFIED;

    /** A JSON object from owners to user ids or phone numbers. */
    public @Nullable String mentions;

    public boolean atMostOnce;

    public @Nullable Instant lastSentAt;
    public @Nullable Instant failingSince;
    public String lastError = "";

    /** Counts the changes that people made. */
    public int revision;

    /** By owner, in the order of their names. */
    public Map<String, String> readMentions() {
        Map<String, String> byOwner = new TreeMap<>();
        if (mentions != null) {
            new JsonObject(mentions).forEach(entry -> byOwner.put(entry.getKey(), String.valueOf(entry.getValue())));
        }
        return byOwner;
    }

    public void writeMentions(Map<String, String> byOwner) {
        mentions = byOwner.isEmpty() ? null : new JsonObject(new TreeMap<String, Object>(byOwner)).encode();
    }
}
