apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  template:
    spec:
      containers:
        - name: assay
          env:
            - {name: ASSAY_TLS_CA, value: /etc/assay/tls/ca.crt}
          volumeMounts:
            - {name: tls, mountPath: /etc/assay/tls, readOnly: true}
      volumes:
        - name: tls
          secret:
            secretName: assay-tls
            # Not the master's key.
            items:
              - {key: ca.crt, path: ca.crt}
