# Needs an adapter for external metrics, with the rule in k8s/monitoring/adapter-values.yaml.
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: assay-worker
  labels:
    app.kubernetes.io/name: assay
    app.kubernetes.io/component: worker
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: assay-worker}
  minReplicas: 2
  maxReplicas: 500
  # The metric that asks for more pods wins.
  metrics:
    # A pod for every 16 jobs that wait: two rounds of its 8 places.
    - type: External
      external:
        metric: {name: assay_queue_depth}
        target: {type: AverageValue, averageValue: "16"}
    # An empty queue alone would take away pods that are still busy.
    - type: External
      external:
        metric: {name: assay_leases}
        target: {type: AverageValue, averageValue: "6"}
  behavior:
    # Schedules fill the queue on the hour, and a burst that is gone in a minute needs no new pods.
    scaleUp:
      stabilizationWindowSeconds: 60
      policies:
        - {type: Percent, value: 100, periodSeconds: 30}
        - {type: Pods, value: 8, periodSeconds: 30}
    scaleDown:
      stabilizationWindowSeconds: 300
      policies:
        - {type: Percent, value: 25, periodSeconds: 60}
