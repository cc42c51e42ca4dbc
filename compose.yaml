# Assay and a MySQL on one machine. The secrets come from a file named .env; see docs/deployment.md.
name: assay

x-service: &service
  pull_policy: build
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  mem_limit: 1g

x-metadata: &metadata
  ASSAY_DB_URL: mysql://mysql:3306/assay
  ASSAY_DB_USER: assay
  ASSAY_DB_PASSWORD: ${ASSAY_DB_PASSWORD:?see docs/deployment.md}
  ASSAY_DB_TLS: required
  ASSAY_ENCRYPTION_KEY: ${ASSAY_ENCRYPTION_KEY:?see docs/deployment.md}
  ASSAY_OLD_ENCRYPTION_KEYS:
  ASSAY_METRICS_TOKEN:
  ASSAY_PUBLIC_URL: &public-url ${ASSAY_PUBLIC_URL:-http://localhost:8080}

services:
  mysql:
    image: mysql:8.4
    restart: unless-stopped
    command: [--innodb-buffer-pool-size=256M, --skip-log-bin, --mysqlx=OFF]
    environment:
      MYSQL_DATABASE: assay
      MYSQL_USER: assay
      MYSQL_PASSWORD: ${ASSAY_DB_PASSWORD:?see docs/deployment.md}
      MYSQL_ROOT_HOST: localhost
      MYSQL_ROOT_PASSWORD: ${MYSQL_ROOT_PASSWORD:?see docs/deployment.md}
    volumes: ["metadata:/var/lib/mysql"]
    healthcheck:
      # By TCP, which the image opens only once it has created the database and the account.
      test: [CMD, mysqladmin, ping, --host=127.0.0.1, --silent]
      interval: 5s
      start_period: 5m

  master:
    <<: *service
    image: assay-master:local
    build:
      args: {MODULE: master-svc}
    environment:
      <<: *metadata
      ASSAY_WORKER_TOKEN: ${ASSAY_WORKER_TOKEN:?see docs/deployment.md}
      ASSAY_ADMIN_PASSWORD: ${ASSAY_ADMIN_PASSWORD:?see docs/deployment.md}
      ASSAY_ADMIN_TOKEN:
    ports: ["127.0.0.1:8081:8081"]
    depends_on:
      mysql: {condition: service_healthy}

  monitor:
    <<: *service
    image: assay-monitor:local
    build:
      args: {MODULE: monitor-svc}
    environment:
      <<: *metadata
      ASSAY_SMTP_HOST:
      ASSAY_SMTP_PORT:
      ASSAY_SMTP_TLS:
      ASSAY_SMTP_USER:
      ASSAY_SMTP_PASSWORD:
      ASSAY_SMTP_FROM:
    depends_on:
      mysql: {condition: service_healthy}

  worker:
    <<: *service
    image: assay-worker:local
    build:
      args: {MODULE: worker-svc}
    environment:
      ASSAY_SERVER: master:8081
      ASSAY_WORKER_TOKEN: ${ASSAY_WORKER_TOKEN:?see docs/deployment.md}
    # ASSAY_WORKER_GRACE's 20 seconds, and then time to hand back the jobs that outlast it.
    stop_grace_period: 40s
    # So that a source on this machine has a name.
    extra_hosts: ["host.docker.internal:host-gateway"]
    depends_on: [master]

  web:
    <<: *service
    image: assay-web:local
    build:
      args: {MODULE: ui-bff}
    environment:
      ASSAY_SERVER: master:8081
      ASSAY_PUBLIC_URL: *public-url
    ports: ["127.0.0.1:8080:8080"]
    depends_on: [master]

volumes:
  metadata:
