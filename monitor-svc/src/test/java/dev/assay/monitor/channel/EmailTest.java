package dev.assay.monitor.channel;

import static dev.assay.v1.Result.State.FAIL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.assay.metadata.result.ResultRow;
import dev.assay.monitor.FullMailboxes;
import dev.assay.monitor.MonitorFixture;
import dev.assay.testkit.Mailpit;
import dev.assay.v1.Channel;
import io.quarkus.mailer.reactive.ReactiveMailer;
import io.quarkus.test.junit.QuarkusMock;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

@QuarkusTest
class EmailTest extends MonitorFixture {
    private static final String CLOSED_MAILBOX = "left@" + Mailpit.REFUSED_DOMAIN;

    @Inject
    ReactiveMailer mailer;

    FullMailboxes fullMailboxes;

    @Test
    void bareAddressGetsTextAndHtml() {
        ResultRow result = report(check("邮箱不能为空".repeat(8), "bare@example.com"), FAIL, 1);
        runMonitor();

        Mailpit.Mail mail = onlyMailTo("bare@example.com");
        assertThat(mail.from()).isEqualTo("assay@example.com");
        assertThat(mail.subject()).isEqualTo("[Assay] Failed: " + "邮箱不能为空".repeat(8) + " on rds_shop.shop.orders");
        assertThat(List.of(mail.text(), mail.html()))
                .allSatisfy(body -> assertThat(body)
                        .contains("邮箱不能为空", "rds_shop.shop.orders", "17", "expected = 0", "growth-team")
                        .contains("2026-03-01 00:00 Asia/Shanghai", link(result)));
        assertThat(tag(result)).isEqualTo("SENT");
    }

    @Test
    void usersTextAddsNoHeaderAndNoMarkup() {
        report(
                check(
                        "x\r\nBcc: spy@example.org\r\n\r\n<img src=\"a\"> http://example.org www.example.com",
                        "plain@example.com"),
                FAIL,
                1);
        runMonitor();

        Mailpit.Mail mail = onlyMailTo("plain@example.com");
        assertThat(mail.to()).containsExactly("plain@example.com");
        assertThat(mail.source()).doesNotContain("\nBcc:");
        assertThat(mail.html()).contains("&lt;img src=&quot;a&quot;&gt;").doesNotContain("<img");
        assertThat(mail.subject() + mail.text() + mail.html()).doesNotContain("http://", "www.example");
    }

    @Test
    void burstIsOneMailToAllOfAChannel() {
        channel("team", Channel.Type.EMAIL, channel -> channel.recipients = List.of("a@example.com", "b@example.com"));
        List<ResultRow> results = reportAll(checks(30, "rows ", "team"), FAIL, 1);
        runMonitor();

        Mailpit.Mail mail = onlyMailTo("a@example.com");
        assertThat(mail.to()).containsExactly("a@example.com", "b@example.com");
        assertThat(mail.subject()).isEqualTo("[Assay] 30 alerts (Failed: 30)");
        results.forEach(result -> assertThat(mail.html()).contains(link(result) + "\""));
    }

    @Test
    void mailArrivesOnceTheServerIsBack() {
        ResultRow result = report(check("rows", "patient@example.com"), FAIL, 1);
        mailpit.takeDown();
        try {
            runMonitor();
            assertThat(tag(result)).isEqualTo("PENDING");
        } finally {
            mailpit.bringBack();
        }
        runMonitorAfter(Duration.ofSeconds(1));

        assertThat(onlyMailTo("patient@example.com").text()).contains(link(result));
        assertThat(tag(result)).isEqualTo("SENT");
    }

    @Test
    void mailThatTakesLongerThanAClaimArrivesOnce() {
        ResultRow result = report(check("rows", "slow@example.com"), FAIL, 1);
        List<CompletableFuture<Void>> passes = new ArrayList<>();
        fullMailboxes.greeting.acquireUninterruptibly();
        try {
            passes.add(pass().subscribeAsCompletionStage());
            await().atMost(PATIENCE).until(fullMailboxes.greeting::hasQueuedThreads);
            for (int step = 0; step < 3; step++) {
                clock.advance(Duration.ofSeconds(20));
                CompletableFuture<Void> later = pass().subscribeAsCompletionStage();
                passes.add(later);
                await().atMost(PATIENCE).until(() -> later.isDone() || fullMailboxes.greeting.getQueueLength() > 1);
            }
        } finally {
            fullMailboxes.greeting.release();
        }
        passes.forEach(CompletableFuture::join);

        assertThat(onlyMailTo("slow@example.com").text()).contains(link(result));
        assertThat(tag(result)).isEqualTo("SENT");
    }

    @Test
    void permanentRefusalIsFinal() {
        ResultRow result = report(check("rows", CLOSED_MAILBOX), FAIL, 1);
        runMonitor();

        assertThat(tag(result)).isEqualTo("FAILED");
        assertThat(log).anyMatch(line -> line.contains("the SMTP server answered 550"));
    }

    @Test
    void closedMailboxDoesNotSilenceTheRestOfAChannel() {
        channel(
                "team",
                Channel.Type.EMAIL,
                channel -> channel.recipients = List.of("stays@example.com", CLOSED_MAILBOX));
        ResultRow result = report(check("rows", "team"), FAIL, 1);
        runMonitor();

        assertThat(onlyMailTo("stays@example.com").text()).contains(link(result));
        assertThat(tag(result)).isEqualTo("SENT");
        assertThat(lastError("team")).isEqualTo("the SMTP server refused " + CLOSED_MAILBOX);
    }

    @Test
    void fullMailboxGetsTheAlertLaterAndTheOthersGetItOnce() {
        channel("team", Channel.Type.EMAIL, channel -> {
            channel.recipients = List.of("roomy@example.com", "full@example.com");
            channel.language = Channel.Language.ZH;
        });
        fullMailboxes.addresses.add("full@example.com");
        ResultRow result = report(check("rows", "team"), FAIL, 1);
        runMonitor();
        runMonitorAfter(Duration.ofSeconds(1));
        assertThat(tag(result)).isEqualTo("PENDING");

        fullMailboxes.addresses.clear();
        runMonitorAfter(Duration.ofSeconds(1));

        assertThat(onlyMailTo("roomy@example.com").text()).contains(link(result));
        assertThat(onlyMailTo("full@example.com").text()).contains("失败", link(result));
        assertThat(tag(result)).isEqualTo("SENT");
    }

    @Test
    void withoutAServerMailWaitsAndTheLogAndTheChannelSayWhy() {
        QuarkusMock.installMockForType(
                new MailServer(mailer, Optional.empty(), Optional.empty(), Optional.empty()), MailServer.class);
        channel("team", Channel.Type.EMAIL, channel -> channel.recipients = List.of("unset@example.com"));
        ResultRow result = report(check("rows", "team"), FAIL, 1);
        runMonitor();

        assertThat(tag(result)).isEqualTo("PENDING");
        assertThat(mailpit.messagesTo("unset@example.com")).isEmpty();
        assertThat(lastError("team")).contains("ASSAY_SMTP_HOST");
        assertThat(log).anyMatch(line -> line.contains("ASSAY_SMTP_HOST"));
    }

    private Mailpit.Mail onlyMailTo(String address) {
        List<Mailpit.Mail> mails = mailpit.messagesTo(address);
        assertThat(mails).hasSize(1);
        return mails.get(0);
    }
}
