# Nothing but name look-ups, unless another policy allows it.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: assay-default
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: assay
  policyTypes: [Ingress, Egress]
  egress:
    - ports:
        - {port: 53, protocol: UDP}
        - {port: 53, protocol: TCP}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: assay-master
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: assay
      app.kubernetes.io/component: master
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: assay
            matchExpressions:
              - {key: app.kubernetes.io/component, operator: In, values: [worker, web]}
        - namespaceSelector:
            matchLabels: {assay/client: "true"}
        - namespaceSelector:
            matchLabels: {assay/metrics: "true"}
      ports:
        - port: 8081
  egress:
    # The metadata database, an identity provider, and a collector of traces.
    - ports:
        - port: 3306
        - port: 443
        - port: 4318
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: assay-web
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: assay
      app.kubernetes.io/component: web
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {assay/ingress: "true"}
      ports:
        - port: 8080
  egress:
    - to:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: assay
              app.kubernetes.io/component: master
      ports:
        - port: 8081
    # An identity provider.
    - ports:
        - port: 443
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: assay-monitor
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: assay
      app.kubernetes.io/component: monitor
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {assay/metrics: "true"}
      ports:
        - port: 8083
---
# Admins choose where sources and channels are, so only the cloud's link-local addresses are shut out.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: assay-sources-and-channels
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: assay
    matchExpressions:
      - {key: app.kubernetes.io/component, operator: In, values: [worker, monitor]}
  policyTypes: [Egress]
  egress:
    - to:
        - namespaceSelector: {}
        - ipBlock:
            cidr: 0.0.0.0/0
            except: [169.254.0.0/16]
        - ipBlock:
            cidr: "::/0"
            except: ["fe80::/10"]
