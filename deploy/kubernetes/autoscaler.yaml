apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: gridsolve
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: gridsolve
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 120 # of the one CPU requested, which is 60% of the limit
