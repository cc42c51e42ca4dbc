package dev.assay.master.catalog;

import dev.assay.master.dispatch.AwaitedJobs;
import dev.assay.master.dispatch.JobMessages;
import dev.assay.metadata.database.Transactions;
import io.smallrye.mutiny.Uni;
import jakarta.enterprise.context.ApplicationScoped;

/** Scans a saved source while its caller waits. Call it outside any transaction. */
@ApplicationScoped
class ScanNow {
    private final Transactions transactions;
    private final Sources sources;
    private final SourceScans scans;
    private final JobMessages messages;
    private final AwaitedJobs jobs;

    ScanNow(Transactions transactions, Sources sources, SourceScans scans, JobMessages messages, AwaitedJobs jobs) {
        this.transactions = transactions;
        this.sources = sources;
        this.scans = scans;
        this.messages = messages;
        this.jobs = jobs;
    }

    /** Stores what the scan found, or why it failed. */
    Uni<AwaitedJobs.Answer> scan(String field, String sourceName) {
        return transactions
                .run(() -> sources.require(field, sourceName)
                        .map(source -> messages.withPassword(Sources.requireActive(source, field))))
                .chain(source -> jobs.ask(JobMessages.scan(source)))
                .call(answer -> transactions.run(() -> sources.lock(field, sourceName)
                        .chain(source -> answer.failure()
                                .map(problem -> scans.storeFailure(source, problem))
                                .orElseGet(() ->
                                        scans.store(source, answer.output().getTablesList())))));
    }
}
