apiVersion: apps/v1
kind: Deployment
metadata:
  name: assay-master
  labels:
    app.kubernetes.io/component: master
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: assay
      app.kubernetes.io/component: master
  template:
    metadata:
      labels:
        app.kubernetes.io/component: master
    spec:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: assay
              app.kubernetes.io/component: master
      containers:
        - name: assay
          image: assay-master
          ports:
            - {name: http, containerPort: 8081}
          env:
            - {name: ASSAY_PORT, value: "8081"}
            - name: ASSAY_DB_PASSWORD
              valueFrom:
                secretKeyRef: {name: assay, key: db-password}
            - name: ASSAY_ENCRYPTION_KEY
              valueFrom:
                secretKeyRef: {name: assay, key: encryption-key}
            - name: ASSAY_OLD_ENCRYPTION_KEYS
              valueFrom:
                secretKeyRef: {name: assay, key: old-encryption-keys, optional: true}
            - name: ASSAY_METRICS_TOKEN
              valueFrom:
                secretKeyRef: {name: assay, key: metrics-token}
            - name: ASSAY_WORKER_TOKEN
              valueFrom:
                secretKeyRef: {name: assay, key: worker-token}
            # These two are read only while there is no account.
            - name: ASSAY_ADMIN_PASSWORD
              valueFrom:
                secretKeyRef: {name: assay, key: admin-password, optional: true}
            - name: ASSAY_ADMIN_TOKEN
              valueFrom:
                secretKeyRef: {name: assay, key: admin-token, optional: true}
          resources:
            requests: {cpu: 250m, memory: 384Mi}
            limits: {memory: 1Gi}
          lifecycle:
            # Keeps serving until the Service has stopped sending new connections.
            preStop:
              exec:
                command: [sleep, "5"]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: assay-master
  labels:
    app.kubernetes.io/component: master
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: assay
      app.kubernetes.io/component: master
---
apiVersion: v1
kind: Service
metadata:
  name: assay-master
  labels:
    app.kubernetes.io/component: master
spec:
  selector:
    app.kubernetes.io/name: assay
    app.kubernetes.io/component: master
  ports:
    - {name: grpc, port: 8081, targetPort: http}
