# Each alert is quiet while things are well, and fires once they are not.
rule_files: [prometheus/alerts.yml]
tests:
  - name: one replica down, then both
    interval: 1m
    input_series:
      - series: 'gridsolve_build_info{job="kubernetes-pods", instance="a"}'
        values: 1x5 stale
      - series: 'gridsolve_build_info{job="kubernetes-pods", instance="b"}'
        values: 1x30 stale
    alert_rule_test:
      - {alertname: GridsolveDown, eval_time: 30m}
      - alertname: GridsolveDown
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No replica answers.
  - name: 1% of requests fail, then 10%
    interval: 1m
    input_series:
      - series: 'gridsolve_http_requests_total{route="/solve/turns", code="200"}'
        values: 0+1000x60
      - series: 'gridsolve_http_requests_total{route="/solve/turns", code="422"}'
        values: 0+100x60
      - series: 'gridsolve_http_requests_total{route="/solve/turns", code="503"}'
        values: 0+10x30 400+100x30
    alert_rule_test:
      - {alertname: GridsolveErrors, eval_time: 30m}
      - alertname: GridsolveErrors
        eval_time: 45m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: Over 2% of solve requests fail. For 503s, add replicas; for 500s, read the log.
  - name: a first timeout
    interval: 1m
    input_series:
      - series: 'gridsolve_http_requests_total{code="504"}'
        values: 0x30 1x30
      - series: 'gridsolve_http_requests_total{code="499"}'
        values: 0+5x60
    alert_rule_test:
      - {alertname: GridsolveTimeouts, eval_time: 30m}
      - alertname: GridsolveTimeouts
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Solves pass their deadline. Look for CPU throttling.
  - name: short waits, then long ones
    interval: 1m
    input_series:
      - series: 'gridsolve_queue_wait_seconds_bucket{le="0.5"}'
        values: 0+100x30 3000x30
      - series: 'gridsolve_queue_wait_seconds_bucket{le="5"}'
        values: 0+100x60
      - series: 'gridsolve_queue_wait_seconds_bucket{le="+Inf"}'
        values: 0+100x60
    alert_rule_test:
      - {alertname: GridsolveSlowQueue, eval_time: 30m}
      - alertname: GridsolveSlowQueue
        eval_time: 50m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Work waits over a second for a worker. Add replicas.
  - name: half busy, then all the time
    interval: 1m
    input_series:
      - series: 'gridsolve_workers'
        values: 2x60
      - series: 'gridsolve_workers_busy_seconds_total'
        values: 0+60x30 1920+120x30
    alert_rule_test:
      - {alertname: GridsolveSaturated, eval_time: 30m}
      - alertname: GridsolveSaturated
        eval_time: 55m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Workers are busy over 80% of the time. Add replicas.
