# One of each service, and a MySQL of its own. Needs the Secret assay; see docs/deployment.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: assay
resources:
  - ../../base
  - mysql.yaml
  - network-policy.yaml
images:
  - {name: assay-master, newTag: local}
  - {name: assay-monitor, newTag: local}
  - {name: assay-worker, newTag: local}
  - {name: assay-web, newTag: local}
configMapGenerator:
  - name: assay-settings
    behavior: merge
    literals:
      - ASSAY_PUBLIC_URL=http://localhost:8080
      - ASSAY_DB_URL=mysql://assay-mysql:3306/assay
      - ASSAY_DB_USER=assay
      # MySQL makes itself a certificate, which no authority has signed.
      - ASSAY_DB_TLS=required
