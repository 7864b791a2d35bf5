apiVersion: apps/v1
kind: Deployment
metadata:
  name: gridsolve
spec:
  strategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
  template:
    metadata:
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false # they would be GRIDSOLVE_* variables too
      terminationGracePeriodSeconds: 40 # the shutdown delay, 25 s to drain, and a margin
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: gridsolve
      containers:
        - name: gridsolve
          image: gridsolve # name yours in an overlay
          env:
            - name: GRIDSOLVE_SHUTDOWN_DELAY # serve on until every proxy has dropped the endpoint
              value: 10s
          ports:
            - name: http
              containerPort: 8080
          resources: # two workers need at most 992 MiB: see docs/operations.md
            requests:
              cpu: "1"
              memory: 1Gi
            limits:
              cpu: "2"
              memory: 1Gi
          readinessProbe:
            httpGet:
              path: /readyz
              port: http
            periodSeconds: 2
            timeoutSeconds: 2
          livenessProbe:
            httpGet:
              path: /healthz
              port: http
            periodSeconds: 10
            timeoutSeconds: 3
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
