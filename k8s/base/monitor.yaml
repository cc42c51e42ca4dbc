apiVersion: apps/v1
kind: Deployment
metadata:
  name: assay-monitor
  labels:
    app.kubernetes.io/component: monitor
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: assay
      app.kubernetes.io/component: monitor
  template:
    metadata:
      labels:
        app.kubernetes.io/component: monitor
    spec:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: assay
              app.kubernetes.io/component: monitor
      containers:
        - name: assay
          image: assay-monitor
          ports:
            - {name: http, containerPort: 8083}
          env:
            - {name: ASSAY_PORT, value: "8083"}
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
            - name: ASSAY_SMTP_PASSWORD
              valueFrom:
                secretKeyRef: {name: assay, key: smtp-password, optional: true}
          resources:
            requests: {cpu: 100m, memory: 320Mi}
            limits: {memory: 768Mi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: assay-monitor
  labels:
    app.kubernetes.io/component: monitor
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: assay
      app.kubernetes.io/component: monitor
