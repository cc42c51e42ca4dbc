package dev.assay.metadata.database;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.quarkus.reactive.mysql.client.MySQLPoolCreator;
import io.vertx.mysqlclient.MySQLBuilder;
import io.vertx.mysqlclient.MySQLConnectOptions;
import io.vertx.sqlclient.ClosedConnectionException;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.SqlConnectOptions;
import io.vertx.sqlclient.SqlConnection;
import io.vertx.sqlclient.impl.SocketConnectionBase;
import io.vertx.sqlclient.impl.SqlConnectionInternal;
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
                .connectingTo(input.mySQLConnectOptionsList().stream()
                        .map(ReadCommittedPool::withReadLimit)
                        .toList())
                .using(input.vertx())
                .withConnectHandler(connection -> closingEarly(connection)
                        .query(ISOLATION)
                        .execute()
                        .compose(done -> connection.query(SILENCE_LIMIT).execute())
                        // Closing hands the connection to the pool.
                        .onComplete(ignored -> connection.close()))
                .build();
    }

    /**
     * When the server hangs up, the client fails the statement in flight before it marks the connection closed, and a
     * rollback sent in between is never answered. After a network error it does the two in the right order, so a
     * hang-up is reported to it as one. Netty completes the close future before it tells the client.
     */
    private static SqlConnection closingEarly(SqlConnection connection) {
        SocketConnectionBase socket = (SocketConnectionBase)
                ((SqlConnectionInternal) connection).unwrap().unwrap();
        Channel channel = socket.socket().channelHandlerContext().channel();
        ChannelFuture unused = channel.closeFuture().addListener(closed -> {
            if (socket.isValid()) {
                channel.pipeline().fireExceptionCaught(ClosedConnectionException.INSTANCE);
            }
        });
        return connection;
    }

    // A connection that is never answered would otherwise keep its place in the pool after its transaction is given up.
    private static SqlConnectOptions withReadLimit(MySQLConnectOptions options) {
        return new MySQLConnectOptions(options)
                .setIdleTimeout(Math.toIntExact(Transactions.TIME_LIMIT.toSeconds()))
                .setIdleTimeoutUnit(TimeUnit.SECONDS);
    }
}
