package dev.assay.worker.lease;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.protobuf.util.Durations;
import dev.assay.v1.Drain;
import dev.assay.v1.Heartbeat;
import dev.assay.v1.Hello;
import dev.assay.v1.Lease;
import dev.assay.v1.LeaseKey;
import dev.assay.v1.WorkRequest;
import dev.assay.v1.WorkResponse;
import java.time.Clock;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import org.jboss.logging.Logger;

/**
 * Keeps one stream to a master open, and as many jobs running as its capacity allows. Jobs outlive streams. All state
 * belongs to one thread, which never blocks, so heartbeats are on time however busy the jobs are.
 */
public final class Worker {
    private static final Logger LOG = Logger.getLogger(Worker.class);
    private static final Duration WELCOME_WAIT = Duration.ofSeconds(10);
    private static final Duration RELEASE_WAIT = Duration.ofSeconds(5);
    private static final long MIN_HEARTBEAT_MILLIS = 10;
    private static final long MIN_SILENCE_MILLIS = 5_000;
    private static final int MISSED_HEARTBEATS = 2;

    private final Master master;
    private final Hello hello;
    private final Reporter reporter;
    private final Clock clock;
    private final ScheduledExecutorService loop =
            new ScheduledThreadPoolExecutor(1, daemons("assay-lease"), new ThreadPoolExecutor.DiscardPolicy());
    private final ExecutorService jobThreads = Executors.newCachedThreadPool(daemons("assay-job"));
    private final Map<LeaseKey, LeasedJob> jobs = new LinkedHashMap<>();
    private final CountDownLatch drained = new CountDownLatch(1);

    private LeaseStream stream = newStream();
    /** The one thing that is due next: a new stream, the end of the wait for a welcome, or a heartbeat. */
    private Future<?> timer = CompletableFuture.completedFuture(null);

    private int failures;
    private String lastComplaint = "";
    private long unansweredMillis;
    private long streamLifeLeftMillis;
    private boolean welcomed;
    /** Unlike {@code welcomed}, this holds during a planned move from one stream to the next. */
    private volatile boolean hasMaster;

    private volatile boolean draining;

    private Worker(Master master, Hello hello, Clock clock) {
        this.master = master;
        this.hello = hello;
        this.reporter = new Reporter(master, loop, request -> stream.send(request));
        this.clock = clock;
    }

    /** Returns at once, whether or not a master is there. The worker closes {@code master} when it stops. */
    public static Worker start(Master master, String name, int capacity, Clock clock) {
        return start(master, name, capacity, List.of(), clock);
    }

    /** The same, for a worker that also gets the jobs of sources that ask for some of these labels. */
    public static Worker start(Master master, String name, int capacity, List<String> labels, Clock clock) {
        Hello hello = Hello.newBuilder()
                .setWorkerName(name)
                .setCapacity(capacity)
                .addAllLabels(labels)
                .setTakesLeaseBatches(true)
                .build();
        Worker worker = new Worker(master, hello, clock);
        worker.loop.execute(worker::connect);
        return worker;
    }

    public boolean isReady() {
        return hasMaster && !draining;
    }

    /** Takes no more jobs, gives the running ones {@code grace} to finish, and hands the rest back. */
    public void stop(Duration grace) {
        try {
            loop.execute(this::drain);
            if (!drained.await(grace.toMillis(), MILLISECONDS)) {
                loop.execute(() -> jobs.values().forEach(LeasedJob::release));
                if (!drained.await(RELEASE_WAIT.toMillis(), MILLISECONDS)) {
                    LOG.warn("Some jobs could not be handed back. They run again when their leases expire");
                }
            }
            loop.execute(this::hangUp);
            loop.awaitTermination(RELEASE_WAIT.toMillis(), MILLISECONDS);
            master.close();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private LeaseStream newStream() {
        return new LeaseStream(loop, this::receive, this::reconnect);
    }

    private void connect() {
        stream = newStream();
        master.work(stream);
        stream.send(WorkRequest.newBuilder().setHello(hello));
        next(WELCOME_WAIT, () -> stream.abandon("it did not answer"));
    }

    private void reconnect(String reason) {
        if (stream.isLeaving()) {
            connect();
            return;
        }
        welcomed = false;
        hasMaster = false;
        reporter.end();
        if (!reason.equals(lastComplaint)) {
            LOG.warnf("No stream to %s: %s. Trying again", master, reason);
            lastComplaint = reason;
        }
        next(Backoff.after(failures++), this::connect);
    }

    private void receive(WorkResponse message) {
        unansweredMillis = 0;
        switch (message.getKindCase()) {
            case WELCOME -> {
                reporter.begin(message.getWelcome());
                begin(Durations.toMillis(message.getWelcome().getHeartbeatInterval()));
            }
            case LEASES -> message.getLeases().getLeasesList().forEach(this::take);
            case RECEIPTS -> message.getReceipts().getReceiptsList().forEach(reporter::receive);
            case LEASE -> take(message.getLease());
            case HEARTBEAT_REPLY -> message.getHeartbeatReply().getLostList().forEach(this::lose);
            case KIND_NOT_SET -> LOG.debug("Ignoring a message from a newer master");
        }
    }

    private void begin(long heartbeatMillis) {
        if (!hasMaster) {
            LOG.infof("Worker %s takes up to %d jobs from %s", hello.getWorkerName(), hello.getCapacity(), master);
        }
        welcomed = true;
        hasMaster = true;
        streamLifeLeftMillis = master.streamLifeMillis();
        failures = 0;
        lastComplaint = "";
        heartbeat(Math.max(MIN_HEARTBEAT_MILLIS, heartbeatMillis));
        grant(hello.getCapacity() - jobs.size());
        if (draining) {
            drain();
        }
    }

    private void heartbeat(long intervalMillis) {
        // A master that vanished without closing the connection shows only by its silence.
        if (unansweredMillis >= Math.max(MIN_SILENCE_MILLIS, MISSED_HEARTBEATS * intervalMillis)) {
            stream.abandon("it stopped answering heartbeats");
            return;
        }
        stream.send(WorkRequest.newBuilder().setHeartbeat(Heartbeat.newBuilder().addAllLeases(jobs.keySet())));
        if (streamLifeLeftMillis < 0 && !draining) {
            move();
            return;
        }
        unansweredMillis += intervalMillis;
        streamLifeLeftMillis -= intervalMillis;
        next(Duration.ofMillis(intervalMillis), () -> heartbeat(intervalMillis));
    }

    /**
     * Leaves for a new connection, which a balancer may give to a master that was added. Leases that are on their way
     * arrive before the old stream ends, and only then does the new one get credits.
     */
    private void move() {
        welcomed = false;
        reporter.end();
        stream.leave();
        next(Duration.ofMillis(MIN_SILENCE_MILLIS), () -> stream.abandon("it did not end the stream"));
    }

    private void take(Lease lease) {
        LeaseKey key = lease.getKey();
        if (jobs.containsKey(key)) {
            grant(1);
            return;
        }
        // A second lease on a job means that the first has expired.
        jobs.keySet().stream().filter(held -> held.getJobId() == key.getJobId()).forEach(this::lose);
        LeasedJob job = new LeasedJob(lease, reporter, clock);
        jobs.put(key, job);
        if (draining) {
            job.release();
        }
        job.start(jobThreads, () -> loop.execute(() -> forget(key)));
    }

    private void lose(LeaseKey key) {
        LeasedJob job = jobs.get(key);
        if (job != null) {
            job.drop();
        }
    }

    private void forget(LeaseKey key) {
        jobs.remove(key);
        grant(1);
        if (draining && jobs.isEmpty()) {
            drained.countDown();
        }
    }

    private void grant(int credits) {
        if (credits > 0 && welcomed && !draining) {
            stream.send(WorkRequest.newBuilder().setCredits(credits));
        }
    }

    private void drain() {
        draining = true;
        if (welcomed) {
            stream.send(WorkRequest.newBuilder().setDrain(Drain.getDefaultInstance()));
        }
        if (jobs.isEmpty()) {
            drained.countDown();
        } else {
            LOG.infof("Stopping once %d running jobs have ended", jobs.size());
        }
    }

    private void hangUp() {
        timer.cancel(false);
        stream.close();
        reporter.end();
        jobs.values().forEach(LeasedJob::drop);
        jobThreads.shutdown();
        loop.shutdown();
    }

    private void next(Duration delay, Runnable step) {
        timer.cancel(false);
        timer = loop.schedule(step, delay.toMillis(), MILLISECONDS);
    }

    private static ThreadFactory daemons(String name) {
        return task -> {
            Thread thread = new Thread(task, name);
            thread.setDaemon(true);
            return thread;
        };
    }
}
