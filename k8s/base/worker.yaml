apiVersion: apps/v1
kind: Deployment
metadata:
  name: assay-worker
  labels:
    app.kubernetes.io/component: worker
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: assay
      app.kubernetes.io/component: worker
  template:
    metadata:
      labels:
        app.kubernetes.io/component: worker
    spec:
      # ASSAY_WORKER_GRACE, and then time to hand back the jobs that outlast it.
      terminationGracePeriodSeconds: 140
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: assay
              app.kubernetes.io/component: worker
      containers:
        - name: assay
          image: assay-worker
          ports:
            - {name: http, containerPort: 8082}
          env:
            - {name: ASSAY_PORT, value: "8082"}
            - name: ASSAY_WORKER_NAME
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
            - name: ASSAY_WORKER_TOKEN
              valueFrom:
                secretKeyRef: {name: assay, key: worker-token}
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 1Gi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: assay-worker
  labels:
    app.kubernetes.io/component: worker
spec:
  maxUnavailable: 10%
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: assay
      app.kubernetes.io/component: worker
