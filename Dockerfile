# One service on the JVM. MODULE is master-svc, monitor-svc, worker-svc or ui-bff.
#   mvn package -DskipTests && docker build --build-arg MODULE=master-svc --tag assay-master:local .
FROM eclipse-temurin:17-jre
ARG MODULE
# The libraries change least, so they are a layer of their own. A strict umask leaves the files to their owner alone.
COPY --chown=10001:10001 ${MODULE}/target/quarkus-app/lib/ /app/lib/
COPY --chown=10001:10001 ${MODULE}/target/quarkus-app/quarkus/ /app/quarkus/
COPY --chown=10001:10001 ${MODULE}/target/quarkus-app/app/ /app/app/
COPY --chown=10001:10001 ${MODULE}/target/quarkus-app/quarkus-run.jar /app/
# A number, since Kubernetes cannot tell whether a name is root.
USER 10001:10001
ENV ASSAY_BIND=0.0.0.0
# No shell in between, so that SIGTERM reaches the service and a worker drains.
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=50", "-XX:+UseSerialGC", "-XX:+ExitOnOutOfMemoryError", "-jar", "/app/quarkus-run.jar"]
