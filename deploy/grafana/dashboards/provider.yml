apiVersion: 1
providers:
  - name: gridsolve
    options:
      path: /etc/grafana/provisioning/dashboards
