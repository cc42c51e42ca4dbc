package dev.assay.monitor.channel;

import dev.assay.monitor.message.Alert;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** One address, or the addresses of an email channel. */
final class Email implements Notifier {
    private static final int CAPACITY = 200;
    private static final int MESSAGES_A_MINUTE = 20;
    private static final int CONNECTIONS = 4;

    private final MailServer server;
    private final List<String> recipients;

    Email(MailServer server, List<String> recipients) {
        this.server = server;
        this.recipients = recipients;
    }

    @Override
    public int capacity() {
        return CAPACITY;
    }

    // SMTP sets no limit. This one spares the reader, by making a burst merge.
    @Override
    public Optional<SendLimit> limit() {
        return Optional.of(SendLimit.of("email " + recipients, MESSAGES_A_MINUTE, Duration.ofMinutes(1)));
    }

    @Override
    public Uni<Outcome> send(List<Alert> alerts) {
        return deliver(Letter.of(alerts));
    }

    @Override
    public Uni<Outcome> sendTest(String idempotencyKey) {
        return deliver(Letter.test());
    }

    private Uni<Outcome> deliver(Letter letter) {
        return server.send(letter, recipients)
                .chain(outcome -> MailServer.isRejection(outcome) && recipients.size() > 1
                        ? deliverToEach(letter)
                        : Uni.createFrom().item(outcome));
    }

    // One closed or full mailbox makes the server refuse the whole message, which must not silence the others.
    private Uni<Outcome> deliverToEach(Letter letter) {
        return Uni.join()
                .all(recipients.stream()
                        .map(recipient -> server.send(letter, List.of(recipient)))
                        .toList())
                .usingConcurrencyOf(CONNECTIONS)
                .andFailFast()
                .map(this::sumUp);
    }

    private Outcome sumUp(List<Outcome> outcomes) {
        Optional<Outcome> retry = outcomes.stream()
                .filter(outcome -> outcome.status() == Outcome.Status.RETRY)
                .findFirst();
        List<String> refused = IntStream.range(0, outcomes.size())
                .filter(index -> outcomes.get(index).status() != Outcome.Status.SENT)
                .mapToObj(recipients::get)
                .toList();
        if (refused.isEmpty() || refused.size() == recipients.size()) {
            return retry.orElse(outcomes.get(0));
        }
        return new Outcome(Outcome.Status.SENT, "the SMTP server refused " + String.join(", ", refused), Duration.ZERO);
    }
}
