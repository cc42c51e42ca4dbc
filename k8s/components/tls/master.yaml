apiVersion: apps/v1
kind: Deployment
metadata:
  name: assay-master
spec:
  template:
    spec:
      containers:
        - name: assay
          env:
            - {name: ASSAY_TLS_CERT, value: /etc/assay/tls/tls.crt}
            - {name: ASSAY_TLS_KEY, value: /etc/assay/tls/tls.key}
          startupProbe:
            httpGet: {scheme: HTTPS}
          livenessProbe:
            httpGet: {scheme: HTTPS}
          readinessProbe:
            httpGet: {scheme: HTTPS}
          volumeMounts:
            - {name: tls, mountPath: /etc/assay/tls, readOnly: true}
      volumes:
        - name: tls
          secret:
            secretName: assay-tls
