package dev.assay.master.channel;

import com.google.protobuf.Empty;
import dev.assay.master.access.Caller;
import dev.assay.master.alerting.AlertRules;
import dev.assay.master.audit.AuditLog;
import dev.assay.master.rpc.Masks;
import dev.assay.master.rpc.Page;
import dev.assay.master.rpc.Problems;
import dev.assay.master.rpc.Refusal;
import dev.assay.master.rpc.Slice;
import dev.assay.metadata.channel.ChannelRow;
import dev.assay.metadata.channel.ChannelStore;
import dev.assay.metadata.database.Transactions;
import dev.assay.metadata.delivery.DeliveryStore;
import dev.assay.v1.Channel;
import dev.assay.v1.ChannelService;
import dev.assay.v1.CreateChannelRequest;
import dev.assay.v1.DeleteChannelRequest;
import dev.assay.v1.GetChannelRequest;
import dev.assay.v1.ListChannelsRequest;
import dev.assay.v1.ListChannelsResponse;
import dev.assay.v1.Problem;
import dev.assay.v1.TestChannelRequest;
import dev.assay.v1.TestChannelResponse;
import dev.assay.v1.UpdateChannelRequest;
import io.quarkus.grpc.GrpcService;
import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.Optional;

/** The RPCs of {@code ChannelService}. */
@GrpcService
public class ChannelApi implements ChannelService {
    private final Transactions transactions;
    private final ChannelStore store;
    private final Channels channels;
    private final ChannelTrial trial;
    private final AlertRules rules;
    private final DeliveryStore deliveries;
    private final AuditLog audit;

    ChannelApi(
            Transactions transactions,
            ChannelStore store,
            Channels channels,
            ChannelTrial trial,
            AlertRules rules,
            DeliveryStore deliveries,
            AuditLog audit) {
        this.transactions = transactions;
        this.store = store;
        this.channels = channels;
        this.trial = trial;
        this.rules = rules;
        this.deliveries = deliveries;
        this.audit = audit;
    }

    @Override
    public Uni<Channel> createChannel(CreateChannelRequest request) {
        Caller caller = Caller.current();
        String name = request.getChannel().getName();
        return transactions
                .run(() -> store.find(name).chain(stored -> {
                    if (stored.isPresent()) {
                        throw Refusal.alreadyExists("channel.name", "channel", name);
                    }
                    return save(request.getChannel(), caller);
                }))
                .onFailure(Transactions::isDuplicateKey)
                .transform(race -> Refusal.alreadyExists("channel.name", "channel", name));
    }

    @Override
    public Uni<Channel> getChannel(GetChannelRequest request) {
        return transactions.run(() -> view(request.getName()));
    }

    @Override
    public Uni<ListChannelsResponse> listChannels(ListChannelsRequest request) {
        return transactions.run(() -> {
            Page page = Page.of(request.getPageSize(), request.getPageToken(), request.getSkip());
            return store.count()
                    .chain(total -> store.page(page.offset(), page.size())
                            .chain(this::views)
                            .map(all -> Slice.fit(all, page.size()))
                            .map(rows -> ListChannelsResponse.newBuilder()
                                    .addAllChannels(rows)
                                    .setNextPageToken(page.nextByOffset(rows.size(), total))
                                    .setTotalSize(total)
                                    .build()));
        });
    }

    @Override
    public Uni<Channel> updateChannel(UpdateChannelRequest request) {
        Caller caller = Caller.current();
        String name = request.getName();
        return transactions.run(() -> store.lock(name).chain(stored -> {
            ChannelRow row = require(stored, name);
            Refusal.requireEtag("channel.etag", request.getChannel().getEtag(), row.revision);
            Channel merged = Masks.merge(Channels.view(row), request.getChannel(), request.getUpdateMask());
            if (!merged.getName().isEmpty() && !merged.getName().equals(row.name)) {
                throw Refusal.of("channel.name", Problem.Reason.INVALID, "cannot change, since checks refer to it");
            }
            return save(merged.toBuilder().setName(row.name).build(), caller);
        }));
    }

    @Override
    public Uni<Empty> deleteChannel(DeleteChannelRequest request) {
        Caller caller = Caller.current();
        return transactions.run(() -> store.lock(request.getName())
                .map(stored -> require(stored, request.getName()))
                .call(row -> store.findUser(row.name).invoke(user -> user.ifPresent(ChannelApi::refuseAsInUse)))
                .call(row -> rules.requireUnused(row.name))
                .call(store::delete)
                .chain(row -> audit.record(caller, "channel.delete", row.name, ""))
                .replaceWith(Empty.getDefaultInstance()));
    }

    @Override
    public Uni<TestChannelResponse> testChannel(TestChannelRequest request) {
        return trial.run(request.getName(), Caller.current());
    }

    private Uni<Channel> save(Channel channel, Caller caller) {
        Problems problems = new Problems();
        return channels.apply(channel, caller, problems.at("channel"))
                .invoke(problems::throwIfAny)
                .chain(() -> view(channel.getName()));
    }

    private Uni<Channel> view(String name) {
        return store.find(name)
                .chain(stored -> views(List.of(require(stored, name))))
                .map(views -> views.get(0));
    }

    private Uni<List<Channel>> views(List<ChannelRow> rows) {
        return deliveries
                .countPending(rows.stream().map(row -> row.name).toList())
                .map(pending -> rows.stream()
                        .map(row -> Channels.view(row).toBuilder()
                                .setPendingCount(pending.getOrDefault(row.name, 0))
                                .build())
                        .toList());
    }

    private static ChannelRow require(Optional<ChannelRow> stored, String name) {
        return stored.orElseThrow(() -> Refusal.notFound("name", "channel", name));
    }

    private static void refuseAsInUse(String check) {
        throw Refusal.of("name", Problem.Reason.IN_USE, "is in the alert_list of the check " + check, "name", check);
    }
}
