groups:
  - name: gridsolve
    rules:
      - alert: GridsolveDown
        # Unlike up, this does not depend on what the scrape job is called.
        expr: absent(gridsolve_build_info)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No replica answers.
      - alert: GridsolveErrors
        expr: >-
          sum(rate(gridsolve_http_requests_total{route=~"/solve/.*", code=~"5.."}[5m]))
          / sum(rate(gridsolve_http_requests_total{route=~"/solve/.*"}[5m])) > 0.02
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Over 2% of solve requests fail. For 503s, add replicas; for 500s, read the log.
      - alert: GridsolveTimeouts
        expr: sum(increase(gridsolve_http_requests_total{code="504"}[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: Solves pass their deadline. Look for CPU throttling.
      - alert: GridsolveSlowQueue
        expr: histogram_quantile(0.99, sum by (le) (rate(gridsolve_queue_wait_seconds_bucket[5m]))) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Work waits over a second for a worker. Add replicas.
      - alert: GridsolveSaturated
        expr: sum(rate(gridsolve_workers_busy_seconds_total[5m])) / sum(gridsolve_workers) > 0.8
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Workers are busy over 80% of the time. Add replicas.
