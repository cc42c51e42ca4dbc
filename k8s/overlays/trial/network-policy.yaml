apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: assay-mysql
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: assay
      app.kubernetes.io/component: mysql
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: assay
            matchExpressions:
              - {key: app.kubernetes.io/component, operator: In, values: [master, monitor]}
      ports:
        - port: 3306
