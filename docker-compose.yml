name: gridsolve

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped

services:
  gridsolve:
    <<: *confined
    build: .
    image: gridsolve
    ports: ["127.0.0.1:8080:8080"]
    cpus: 2
    mem_limit: 1g
    stop_grace_period: 30s # more than --drain-timeout

  prometheus:
    <<: *confined
    image: prom/prometheus:v3.13.0
    ports: ["127.0.0.1:9090:9090"]
    mem_limit: 512m
    volumes:
      - ./deploy/prometheus:/etc/prometheus:ro
      - prometheus:/prometheus

  grafana:
    <<: *confined
    profiles: [dashboard]
    image: grafana/grafana:13.4.0
    ports: ["127.0.0.1:3000:3000"]
    mem_limit: 512m
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true" # as a viewer
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/provisioning/dashboards/gridsolve.json
    tmpfs: [/tmp]
    volumes:
      - ./deploy/grafana:/etc/grafana/provisioning:ro
      - grafana:/var/lib/grafana

volumes:
  prometheus:
  grafana:
