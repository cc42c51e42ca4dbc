package dev.assay.metadata.database;

import io.quarkus.reactive.mysql.client.MySQLPoolCreator;
import io.vertx.mysqlclient.MySQLBuilder;
import io.vertx.sqlclient.Pool;
import jakarta.inject.Singleton;
import java.util.List;

/** Under the default REPEATABLE READ, an open claim's gap lock would block inserts at the head of the queue. */
@Singleton
class ReadCommittedPool implements MySQLPoolCreator {
    @Override
    public Pool create(Input input) {
        return MySQLBuilder.pool()
                .with(input.poolOptions())
                .connectingTo(List.copyOf(input.mySQLConnectOptionsList()))
                .using(input.vertx())
                .withConnectHandler(connection -> connection
                        .query("SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED")
                        .execute()
                        // Closing hands the connection to the pool.
                        .onComplete(ignored -> connection.close()))
                .build();
    }
}
