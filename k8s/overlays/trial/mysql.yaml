apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: assay-mysql
  labels:
    app.kubernetes.io/name: assay
    app.kubernetes.io/component: mysql
spec:
  serviceName: assay-mysql
  selector:
    matchLabels:
      app.kubernetes.io/name: assay
      app.kubernetes.io/component: mysql
  template:
    metadata:
      labels:
        app.kubernetes.io/name: assay
        app.kubernetes.io/component: mysql
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        # The image's user mysql.
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: mysql
          image: mysql:8.4
          args:
            # Below the volume's root, which is not always empty.
            - --datadir=/var/lib/mysql/data
            - --innodb-buffer-pool-size=256M
            - --skip-log-bin
            - --mysqlx=OFF
          ports:
            - {name: mysql, containerPort: 3306}
          env:
            - {name: MYSQL_DATABASE, value: assay}
            - {name: MYSQL_USER, value: assay}
            - {name: MYSQL_ROOT_HOST, value: localhost}
            - name: MYSQL_PASSWORD
              valueFrom:
                secretKeyRef: {name: assay, key: db-password}
            - name: MYSQL_ROOT_PASSWORD
              valueFrom:
                secretKeyRef: {name: assay, key: db-root-password}
          resources:
            requests: {cpu: 250m, memory: 768Mi}
            limits: {memory: 1536Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          # The image opens this port only once it has created the database and the account.
          startupProbe:
            tcpSocket: {port: mysql}
            periodSeconds: 5
            failureThreshold: 120
          livenessProbe:
            tcpSocket: {port: mysql}
            periodSeconds: 10
            failureThreshold: 6
          readinessProbe:
            exec:
              command: [mysqladmin, ping, --host=127.0.0.1, --silent]
            periodSeconds: 10
            timeoutSeconds: 5
          volumeMounts:
            - {name: data, mountPath: /var/lib/mysql}
            - {name: run, mountPath: /var/run/mysqld}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: run
          emptyDir: {}
        - name: tmp
          emptyDir: {}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 10Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: assay-mysql
  labels:
    app.kubernetes.io/name: assay
    app.kubernetes.io/component: mysql
spec:
  selector:
    app.kubernetes.io/name: assay
    app.kubernetes.io/component: mysql
  ports:
    - {name: mysql, port: 3306, targetPort: mysql}
