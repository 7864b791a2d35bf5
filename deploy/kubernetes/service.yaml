apiVersion: v1
kind: Service
metadata:
  name: gridsolve
spec:
  ports:
    - name: http
      port: 80
      targetPort: http
