package dev.assay.monitor.channel;

import dev.assay.metadata.delivery.DeliveryRow;
import dev.assay.metadata.message.Alert;
import dev.assay.metadata.message.Alerts;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One address, or the addresses of an email channel. */
final class Email implements Notifier {
    private static final int MESSAGES_A_MINUTE = 20;
    private static final int CONNECTIONS = 4;
    // A time-out cannot stop the mail, so a short one would repeat every mail to a slow server.
    private static final Duration TIMEOUT = Duration.ofMinutes(1);
    // A person waits for a test's outcome.
    private static final Duration TEST_TIMEOUT = Duration.ofSeconds(15);

    private final MailServer server;
    private final List<String> recipients;

    Email(MailServer server, List<String> recipients) {
        this.server = server;
        this.recipients = recipients;
    }

    @Override
    public int fit(List<Alert> alerts) {
        return Math.min(alerts.size(), Alerts.MAX_LISTED);
    }

    // SMTP sets no limit. This one spares the reader, by making a burst merge.
    @Override
    public Optional<SendLimit> limit() {
        return Optional.of(SendLimit.of("email " + recipients, MESSAGES_A_MINUTE, Duration.ofMinutes(1)));
    }

    @Override
    public Uni<Outcome> send(List<Alert> alerts, String listLink) {
        Letter letter = Letter.of(alerts, listLink);
        Duration timeout = alerts.get(0).delivery().kind == DeliveryRow.Kind.TEST ? TEST_TIMEOUT : TIMEOUT;
        return server.send(letter, recipients, timeout)
                .chain(outcome -> MailServer.isRejection(outcome) && recipients.size() > 1
                        ? deliverToEach(letter, timeout)
                        : Uni.createFrom().item(outcome));
    }

    // One closed or full mailbox makes the server refuse the whole message, which must not silence the others.
    private Uni<Outcome> deliverToEach(Letter letter, Duration timeout) {
        return Uni.join()
                .all(recipients.stream()
                        .map(recipient -> server.send(letter, List.of(recipient), timeout))
                        .toList())
                .usingConcurrencyOf(CONNECTIONS)
                .andFailFast()
                .map(this::sumUp);
    }

    private Outcome sumUp(List<Outcome> outcomes) {
        List<String> refused = recipientsWith(outcomes, Set.of(Outcome.Status.REFUSED));
        List<String> deferred = recipientsWith(outcomes, Set.of(Outcome.Status.RETRY, Outcome.Status.UNKNOWN));
        if (refused.size() + deferred.size() == recipients.size()) {
            return outcomes.get(deferred.isEmpty() ? 0 : recipients.indexOf(deferred.get(0)));
        }
        String warning = Stream.of(
                        refused.isEmpty() ? "" : "the SMTP server refused " + String.join(", ", refused),
                        deferred.isEmpty() ? "" : "the SMTP server put off " + String.join(", ", deferred))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("; "));
        return new Outcome(Outcome.Status.SENT, warning, Duration.ZERO, deferred);
    }

    private List<String> recipientsWith(List<Outcome> outcomes, Set<Outcome.Status> statuses) {
        return IntStream.range(0, outcomes.size())
                .filter(index -> statuses.contains(outcomes.get(index).status()))
                .mapToObj(recipients::get)
                .toList();
    }
}
