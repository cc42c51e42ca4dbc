# One master alone must carry the whole fleet while the other restarts.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: assay-master
spec:
  template:
    spec:
      containers:
        - name: assay
          resources:
            requests: {cpu: "1", memory: 1Gi}
            limits: {memory: 2Gi}
