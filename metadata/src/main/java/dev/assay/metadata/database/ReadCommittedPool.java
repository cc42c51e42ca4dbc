package dev.assay.metadata.database;

import io.vertx.mysqlclient.MySQLConnectOptions;
import io.vertx.sqlclient.SqlConnectOptions;
import io.quarkus.reactive.mysql.client.MySQLPoolCreator;
import io.vertx.mysqlclient.MySQLBuilder;
import io.vertx.sqlclient.Pool;
import jakarta.inject.Singleton;
import java.util.concurrent.TimeUnit;

/** Sets up each connection: its isolation level, and how long either end waits for one that has gone silent. */
@Singleton
class ReadCommittedPool implements MySQLPoolCreator {
    // Under the default REPEATABLE READ, an open claim's gap lock would block inserts at the head of the queue.
    private static final String ISOLATION = "SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED";
    // A process that is paused or cut off would keep its locks for hours. The pool closes idle connections sooner.
    private static final String SILENCE_LIMIT = "SET SESSION wait_timeout = 60";

    @Override
    public Pool create(Input input) {
        return MySQLBuilder.pool()
                .with(input.poolOptions())
                .connectingTo(input.mySQLConnectOptionsList().stream().map(ReadCommittedPool::withReadLimit).toList())
                .using(input.vertx())
                .withConnectHandler(connection -> connection
                        .query(ISOLATION)
                        .execute()
                        .compose(done -> connection.query(SILENCE_LIMIT).execute())
                        // Closing hands the connection to the pool.
                        .onComplete(ignored -> connection.close()))
                .build();
    }

    // A connection that is never answered would otherwise keep its place in the pool after its transaction is given up.
    private static SqlConnectOptions withReadLimit(MySQLConnectOptions options) {
        return new MySQLConnectOptions(options)
                .setIdleTimeout(Math.toIntExact(Transactions.TIME_LIMIT.toSeconds()))
                .setIdleTimeoutUnit(TimeUnit.SECONDS);
    }
}
