# The four services. An overlay adds the metadata database's address. See docs/deployment.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: assay
labels:
  - pairs:
      app.kubernetes.io/name: assay
    includeSelectors: false
    includeTemplates: true
resources:
  - namespace.yaml
  - master.yaml
  - monitor.yaml
  - worker.yaml
  - web.yaml
  - network-policies.yaml
patches:
  - path: every-service.yaml
    target:
      kind: Deployment
configMapGenerator:
  # Any variable of docs/configuration.md that is no secret. A change restarts the pods.
  - name: assay-settings
    literals:
      - ASSAY_BIND=0.0.0.0
      - ASSAY_SERVER=assay-master:8081
      - ASSAY_WORKER_CAPACITY=8
      - ASSAY_WORKER_GRACE=120s
