package dev.assay.monitor.channel;

import dev.assay.metadata.channel.EmailAddresses;
import dev.assay.metadata.message.Wording;
import io.quarkus.mailer.Mail;
import io.quarkus.mailer.reactive.ReactiveMailer;
import io.quarkus.runtime.Startup;
import io.smallrye.mutiny.Uni;
import io.vertx.core.impl.NoStackTraceThrowable;
import io.vertx.ext.mail.SMTPException;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** The SMTP server that the operator has set, if any. */
@Startup
@ApplicationScoped
class MailServer {
    private static final int MAX_REPLY_LENGTH = 200;

    private final ReactiveMailer mailer;
    private final boolean isConfigured;
    private final String from;

    MailServer(
            ReactiveMailer mailer,
            @ConfigProperty(name = "assay.smtp-host") Optional<String> host,
            @ConfigProperty(name = "ASSAY_SMTP_FROM") Optional<String> from,
            @ConfigProperty(name = "ASSAY_SMTP_USER") Optional<String> user) {
        this.mailer = mailer;
        this.isConfigured = host.isPresent();
        // Most providers accept mail only from the account that signed in.
        this.from = from.map(String::strip)
                .or(() -> user.filter(EmailAddresses::isValid))
                .orElse("assay@localhost");
        if (!EmailAddresses.isValid(this.from.replaceFirst("^[^<>\\p{Cc}]*<(.*)>$", "$1"))) {
            throw new IllegalArgumentException(
                    "ASSAY_SMTP_FROM must have the form assay@example.com or Assay <assay@example.com>");
        }
    }

    boolean isConfigured() {
        return isConfigured;
    }

    Uni<Outcome> send(Letter letter, List<String> recipients, Duration timeout) {
        Mail mail = new Mail()
                .setFrom(from)
                .setTo(recipients)
                .setSubject(letter.subject())
                .setText(letter.text())
                .setHtml(letter.html())
                .addHeader("Auto-Submitted", "auto-generated");
        return Uni.createFrom()
                .deferred(() -> mailer.send(mail))
                .replaceWith(Outcome.SENT)
                .ifNoItem()
                .after(timeout)
                .fail()
                .onFailure()
                .recoverWithItem(MailServer::judge);
    }

    /** Whether the server was reached and said no, for now or for good. */
    static boolean isRejection(Outcome outcome) {
        return outcome.problem().startsWith("the SMTP server answered ");
    }

    private static Outcome judge(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SMTPException reply) {
                String problem =
                        "the SMTP server answered " + Wording.oneLine(reply.getReplyMessage(), MAX_REPLY_LENGTH);
                return reply.isPermanent() ? Outcome.refused(problem) : Outcome.retry(problem);
            }
        }
        // The mail client's own complaints, such as a missing STARTTLS, are fixed texts of this type.
        String problem = failure instanceof NoStackTraceThrowable
                ? "the SMTP session failed: " + Wording.oneLine(String.valueOf(failure.getMessage()), MAX_REPLY_LENGTH)
                : "the SMTP server " + NetworkFaults.describe(failure);
        return NetworkFaults.isBeforeConnecting(failure) ? Outcome.retry(problem) : Outcome.unknown(problem);
    }
}
