//go:build deployment

package deploy_test

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"go.yaml.in/yaml/v4"

	"gridsolve/internal/launch"
)

func TestAlertRules(t *testing.T) {
	run(t, "promtool", "check", "config", "prometheus/prometheus.yml")
	run(t, "promtool", "test", "rules", "alerts_test.yml")
}

// monitor is a real Prometheus that scrapes a real server, as a job with the name
// that Kubernetes' annotations give it.
type monitor struct {
	*testing.T
	server *launch.Process
	addr   string
}

func startMonitor(t *testing.T, flags ...string) monitor {
	m, dir := monitor{t, launch.ForTest(t, flags...), freeAddr(t)}, t.TempDir()
	config := adapt("prometheus/prometheus.yml", "gridsolve:8080", m.server.Addr, "job_name: gridsolve", "job_name: kubernetes-pods",
		"15s", "500ms", "alerts.yml", must(filepath.Abs("prometheus/alerts.yml")))
	background(t, "prometheus", "--config.file", writeFile(t, dir, "prometheus.yml", config),
		"--storage.tsdb.path", filepath.Join(dir, "data"), "--web.listen-address", m.addr)
	m.await("gridsolve_workers", true)
	return m
}

var number = regexp.MustCompile(`"value":\[[0-9.]+,"[0-9]`) // and not NaN

// await waits until a query returns a number, or until it returns none.
func (m monitor) await(query string, wantData bool) {
	m.Helper()
	query = strings.NewReplacer("[5m]", "[4s]", "[15m]", "[4s]", "$__rate_interval", "4s").Replace(query)
	launch.Await(m.T, func() error {
		answer, err := launch.Post(m.Context(), "http://"+m.addr+"/api/v1/query?query="+url.QueryEscape(query), "")
		if err == nil && number.MatchString(answer) != wantData {
			return fmt.Errorf("%s gives %s", query, answer)
		}
		return err
	})
}

// slowBatch keeps workers busy for seconds.
var slowBatch = `{"detail":"cost","grid":"` + strings.Repeat(strings.Repeat("C", 400)+`\n`, 400) + `","cases":[{}` + strings.Repeat(",{}", 9999) + "]}"

// keepPosting sends bodies in turn from some clients, until the test ends.
func (m monitor) keepPosting(clients int, bodies ...string) {
	var posting sync.WaitGroup
	for range clients {
		posting.Go(func() {
			for i := 0; i < 10_000 && m.Context().Err() == nil; i++ {
				_, _ = launch.Post(m.Context(), m.server.URL+"/solve/turns/batch", bodies[i%len(bodies)])
				time.Sleep(5 * time.Millisecond)
			}
		})
	}
	m.Cleanup(posting.Wait)
}

type query struct{ Alert, Expr string }

func alerts(t *testing.T) map[string]string {
	t.Helper()
	var file struct{ Groups []struct{ Rules []query } }
	if err := yaml.Unmarshal(must(os.ReadFile("prometheus/alerts.yml")), &file); err != nil {
		t.Fatal(err)
	}
	conditions := map[string]string{}
	for _, rule := range file.Groups[0].Rules {
		conditions[rule.Alert] = rule.Expr
	}
	return conditions
}

func TestAlertsSeeOneBurstAndThenNoReplica(t *testing.T) {
	m, alert := startMonitor(t, "--solve-timeout=3ms"), alerts(t)
	for _, condition := range alert {
		m.await(condition, false)
	}
	_, _ = launch.Post(t.Context(), m.server.URL+"/solve/turns/batch", slowBatch)
	m.await(alert["GridsolveErrors"], true)
	m.await(alert["GridsolveTimeouts"], true)
	if err := m.server.Stop(); err != nil {
		t.Fatal(err)
	}
	m.await(alert["GridsolveDown"], true)
}

func TestAFullQueueIsSaturated(t *testing.T) {
	m := startMonitor(t, "--queue-size=2")
	m.keepPosting(6, slowBatch)
	m.await(alerts(t)["GridsolveSaturated"], true)
}

func TestSolvesThatAllTimeOutAreSaturatedAndFillTheDashboard(t *testing.T) {
	m := startMonitor(t, "--solve-timeout=200ms")
	m.keepPosting(4, slowBatch)
	m.await(alerts(t)["GridsolveSaturated"], true)

	m.keepPosting(1, `{"cases":[{"grid":["AB"]}]}`, "not JSON")
	m.await(strings.TrimSuffix(alerts(t)["GridsolveSlowQueue"], " > 1"), true)
	var dashboard struct{ Panels []struct{ Targets []query } }
	if err := json.Unmarshal(must(os.ReadFile("grafana/dashboards/gridsolve.json")), &dashboard); err != nil || len(dashboard.Panels) == 0 {
		t.Fatalf("found no panels: %v", err)
	}
	for _, panel := range dashboard.Panels {
		for _, target := range panel.Targets {
			m.await(target.Expr, true)
		}
	}
}
