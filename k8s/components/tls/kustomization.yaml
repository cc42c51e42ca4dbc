# TLS on the master's port, from the Secret assay-tls. Workers' streams carry the sources' passwords.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - path: master.yaml
  - path: clients.yaml
    target:
      kind: Deployment
      labelSelector: app.kubernetes.io/component in (worker, web)
