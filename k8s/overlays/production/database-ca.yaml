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
            - {name: ASSAY_DB_CA, value: /etc/assay/db/ca.crt}
          volumeMounts:
            - {name: db-ca, mountPath: /etc/assay/db, readOnly: true}
      volumes:
        - name: db-ca
          configMap:
            name: assay-db-ca
