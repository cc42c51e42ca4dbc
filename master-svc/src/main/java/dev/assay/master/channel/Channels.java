package dev.assay.master.channel;

import dev.assay.master.access.Caller;
import dev.assay.master.audit.AuditLog;
import dev.assay.master.rpc.Masks;
import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Times;
import dev.assay.metadata.channel.ChannelRow;
import dev.assay.metadata.channel.ChannelStore;
import dev.assay.metadata.channel.ChannelUrl;
import dev.assay.metadata.delivery.LaneStore;
import dev.assay.metadata.secret.Secrets;
import dev.assay.metadata.secret.WrongKeyException;
import dev.assay.v1.Change;
import dev.assay.v1.Channel;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Saves channels, in the caller's open transaction. */
@ApplicationScoped
public class Channels {
    private final ChannelStore store;
    private final LaneStore lanes;
    private final Secrets secrets;
    private final AuditLog audit;
    private final Clock clock;

    Channels(ChannelStore store, LaneStore lanes, Secrets secrets, AuditLog audit, Clock clock) {
        this.store = store;
        this.lanes = lanes;
        this.secrets = secrets;
        this.audit = audit;
        this.clock = clock;
    }

    /**
     * Creates or updates a channel by its name. A url or a secret that is left out is kept. On bad input it adds to
     * {@code problems}, writes nothing, and returns a change without an action.
     */
    public Uni<Change> apply(Channel channel, Caller caller, Problems problems) {
        return store.lock(channel.getName()).chain(stored -> {
            Channel before = stored.map(this::settings).orElse(Channel.getDefaultInstance());
            Channel after = complete(channel, before);
            Change.Builder change = Change.newBuilder().setKind("channel").setName(channel.getName());
            int earlierProblems = problems.list().size();
            ChannelRules.check(after, problems);
            if (problems.list().size() > earlierProblems) {
                return Uni.createFrom().item(change.build());
            }
            if (stored.isEmpty()) {
                return create(after, caller)
                        .replaceWith(change.setAction(Change.Action.CREATED).build());
            }
            List<String> fields = Masks.changedFields(before, after);
            if (fields.isEmpty()) {
                return Uni.createFrom()
                        .item(change.setAction(Change.Action.UNCHANGED).build());
            }
            return update(stored.get(), after, fields, caller)
                    .replaceWith(change.setAction(Change.Action.UPDATED)
                            .addAllFields(fields)
                            .build());
        });
    }

    /** A channel as callers see it: without its secrets. */
    static Channel view(ChannelRow row) {
        Channel.Builder channel = openSettings(row).toBuilder()
                .setId(row.id)
                .setUrlHost(row.urlHost)
                .setHasSecret(row.sealedSecret != null)
                .setLastError(row.lastError)
                .setHealth(health(row))
                .setEtag(Integer.toString(row.revision));
        Times.setIfPresent(row.lastSentAt, channel::setLastSentTime);
        Times.setIfPresent(row.failingSince, channel::setFailingSinceTime);
        return channel.build();
    }

    private static Channel.Health health(ChannelRow row) {
        if (row.failingSince != null) {
            return Channel.Health.FAILING;
        }
        return row.lastSentAt == null ? Channel.Health.HEALTH_UNSPECIFIED : Channel.Health.WORKING;
    }

    private Uni<Void> create(Channel channel, Caller caller) {
        ChannelRow row = new ChannelRow();
        write(channel, row);
        return store.insert(row).chain(() -> audit.record(caller, "channel.create", row.name, ""));
    }

    private Uni<Void> update(ChannelRow row, Channel channel, List<String> fields, Caller caller) {
        write(channel, row);
        return lanes.wake(row.name, clock.instant())
                .chain(() -> audit.record(caller, "channel.update", row.name, String.join(", ", fields)));
    }

    private void write(Channel channel, ChannelRow row) {
        row.name = channel.getName();
        row.type = channel.getType();
        row.sealedUrl = secrets.seal(channel.getUrl());
        row.sealedSecret = channel.getSecret().isEmpty() ? null : secrets.seal(channel.getSecret());
        row.urlHost = channel.getUrl().isEmpty()
                ? ""
                : ChannelUrl.parse(channel.getUrl()).host();
        row.recipients = List.copyOf(channel.getToList());
        row.language = channel.getLanguage();
        row.writeMentions(channel.getMentionsMap());
        row.atMostOnce = channel.getAtMostOnce();
        row.lastError = "";
        row.failingSince = null;
        row.revision++;
    }

    /** The fields that a user sets, less the secrets. */
    public static Channel openSettings(ChannelRow row) {
        return Channel.newBuilder()
                .setName(row.name)
                .setType(row.type)
                .addAllTo(row.recipients)
                .setLanguage(row.language)
                .putAllMentions(row.readMentions())
                .setAtMostOnce(row.atMostOnce)
                .build();
    }

    private Channel settings(ChannelRow row) {
        Channel.Builder channel = openSettings(row).toBuilder();
        open(row.sealedUrl).ifPresent(channel::setUrl);
        open(row.sealedSecret).ifPresent(channel::setSecret);
        return channel.build();
    }

    private Optional<String> open(byte @Nullable [] sealed) {
        try {
            return Optional.ofNullable(sealed).map(secrets::open);
        } catch (WrongKeyException e) {
            // After the key is lost, giving the secrets again must repair the channel.
            return Optional.empty();
        }
    }

    private static Channel complete(Channel given, Channel stored) {
        String keptUrl = ChannelRules.hasUrl(given.getType()) ? stored.getUrl() : "";
        String keptSecret = ChannelRules.signs(given.getType()) ? stored.getSecret() : "";
        return Channel.newBuilder()
                .setName(given.getName())
                .setTypeValue(given.getTypeValue())
                .setUrl(given.hasUrl() ? given.getUrl().strip() : keptUrl)
                .setSecret(given.hasSecret() ? given.getSecret() : keptSecret)
                .addAllTo(
                        given.getToList().stream().map(String::strip).distinct().toList())
                .setLanguageValue(given.getLanguageValue())
                // In the stored order, since maps are compared as lists.
                .putAllMentions(new TreeMap<>(given.getMentionsMap()))
                .setAtMostOnce(given.getAtMostOnce())
                .build();
    }
}
