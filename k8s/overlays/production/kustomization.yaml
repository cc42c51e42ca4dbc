# Two of each service on an outside database, and workers that scale. Change the lines marked "yours".
# Needs the Secrets assay and assay-tls, and the ConfigMap assay-db-ca; see docs/deployment.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: assay
resources:
  - ../../base
  - autoscaler.yaml
  - ingress.yaml
components:
  - ../../components/tls
images: # yours: put your registry in front of each newName
  - {name: assay-master, newName: assay-master, newTag: 0.1.0}
  - {name: assay-monitor, newName: assay-monitor, newTag: 0.1.0}
  - {name: assay-worker, newName: assay-worker, newTag: 0.1.0}
  - {name: assay-web, newName: assay-web, newTag: 0.1.0}
replicas:
  - {name: assay-master, count: 2}
  - {name: assay-monitor, count: 2}
  - {name: assay-web, count: 2}
configMapGenerator:
  - name: assay-settings
    behavior: merge
    literals:
      - ASSAY_PUBLIC_URL=https://assay.example.com # yours, as in ingress.yaml
      - ASSAY_DB_URL=mysql://mysql.example.com:3306/assay # yours
      - ASSAY_DB_USER=assay
      - ASSAY_DB_TLS=verify
patches:
  - path: master-size.yaml
  - path: database-ca.yaml
    target:
      kind: Deployment
      labelSelector: app.kubernetes.io/component in (master, monitor)
