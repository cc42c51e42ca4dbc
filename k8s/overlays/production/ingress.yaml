# Served by the cluster's default IngressClass, whose namespace needs the label assay/ingress=true.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: assay-web
  labels:
    app.kubernetes.io/name: assay
    app.kubernetes.io/component: web
spec:
  tls:
    - hosts: [assay.example.com] # yours
      secretName: assay-web-tls
  rules:
    - host: assay.example.com # yours
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: assay-web
                port: {name: http}
