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
	"testing"

	"go.yaml.in/yaml/v4"

	"gridsolve/internal/launch"
)

func TestAlertRules(t *testing.T) {
	run(t, "promtool", "check", "config", "prometheus/prometheus.yml")
	run(t, "promtool", "test", "rules", "alerts_test.yml")
}

func TestEveryQueryReturnsData(t *testing.T) {
	server, dir, addr := launch.ForTest(t, "--solve-timeout=3ms"), t.TempDir(), freeAddr(t)
	config := adapt("prometheus/prometheus.yml",
		"gridsolve:8080", server.Addr, "15s", "500ms", "alerts.yml", must(filepath.Abs("prometheus/alerts.yml")))
	background(t, "prometheus", "--config.file", writeFile(t, dir, "prometheus.yml", config),
		"--storage.tsdb.path", filepath.Join(dir, "data"), "--web.listen-address", addr)

	tooSlow := strings.Repeat(strings.Repeat("C", 1500)+"\n", 1500)
	number := regexp.MustCompile(`"value":\[[0-9.]+,"[0-9]`) // and not NaN
	for _, query := range queries(t) {
		launch.Await(t, func() error {
			for _, body := range []string{"AB", "not a grid", tooSlow} {
				_, _ = post(t, server.URL+"/solve/turns/text?rules=steer", body)
			}
			answer, err := post(t, "http://"+addr+"/api/v1/query", url.Values{"query": {query}}.Encode())
			if err == nil && !number.MatchString(answer) {
				return fmt.Errorf("%s gives %s", query, answer)
			}
			return err
		})
	}
}

// queries returns those of the dashboard, and those of the alerts without their thresholds.
func queries(t *testing.T) (all []string) {
	t.Helper()
	type query struct{ Expr string }
	var dashboard struct{ Panels []struct{ Targets []query } }
	var alerts struct{ Groups []struct{ Rules []query } }
	if err := json.Unmarshal(must(os.ReadFile("grafana/dashboards/gridsolve.json")), &dashboard); err != nil {
		t.Fatal(err)
	}
	if err := yaml.Unmarshal(must(os.ReadFile("prometheus/alerts.yml")), &alerts); err != nil {
		t.Fatal(err)
	}
	for _, panel := range dashboard.Panels {
		for _, target := range panel.Targets {
			all = append(all, strings.ReplaceAll(target.Expr, "$__rate_interval", "1m"))
		}
	}
	inDashboard := len(all)
	for _, rule := range alerts.Groups[0].Rules {
		// The fallback to zero would return data whatever the server does.
		all = append(all, regexp.MustCompile(` or vector\(0\)| (>|==) [0-9.]+$`).ReplaceAllString(rule.Expr, ""))
	}
	if inDashboard == 0 || len(all) == inDashboard {
		t.Fatal("found no queries")
	}
	return all
}
