apiVersion: apps/v1
kind: Deployment
metadata:
  name: assay-web
  labels:
    app.kubernetes.io/component: web
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: assay
      app.kubernetes.io/component: web
  template:
    metadata:
      labels:
        app.kubernetes.io/component: web
    spec:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: assay
              app.kubernetes.io/component: web
      containers:
        - name: assay
          image: assay-web
          ports:
            - {name: http, containerPort: 8080}
          env:
            - {name: ASSAY_PORT, value: "8080"}
            - name: ASSAY_OIDC_CLIENT_SECRET
              valueFrom:
                secretKeyRef: {name: assay, key: oidc-client-secret, optional: true}
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 768Mi}
          lifecycle:
            # Keeps serving until the Service has stopped sending new connections.
            preStop:
              exec:
                command: [sleep, "5"]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: assay-web
  labels:
    app.kubernetes.io/component: web
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: assay
      app.kubernetes.io/component: web
---
apiVersion: v1
kind: Service
metadata:
  name: assay-web
  labels:
    app.kubernetes.io/component: web
spec:
  selector:
    app.kubernetes.io/name: assay
    app.kubernetes.io/component: web
  ports:
    - {name: http, port: 8080, targetPort: http}
