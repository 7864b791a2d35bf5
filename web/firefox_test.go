package web_test

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"gridsolve/internal/launch"
)

// TestInFirefox needs no driver: a proxy adds testdata/smoke.js to the page, and that reports what it sees.
func TestInFirefox(t *testing.T) {
	firefox := launch.Tool(t, "firefox-esr", "firefox")
	server, err := url.Parse(launch.ForTest(t).URL)
	if err != nil {
		t.Fatal(err)
	}
	reports, pages := make(chan []byte, 1), http.NewServeMux()
	pages.Handle("/smoke.js", http.FileServer(http.Dir("testdata")))
	pages.HandleFunc("/report", func(_ http.ResponseWriter, r *http.Request) {
		report, _ := io.ReadAll(r.Body)
		reports <- report
	})
	proxy := httputil.NewSingleHostReverseProxy(server)
	proxy.ModifyResponse = func(r *http.Response) error {
		if r.Request.URL.Path == "/" {
			r.Header.Del("Content-Length")
			r.Body = struct {
				io.Reader
				io.Closer
			}{io.MultiReader(r.Body, bytes.NewBufferString(`<script type="module" src="smoke.js"></script>`)), r.Body}
		}
		return nil
	}
	pages.Handle("/", proxy)
	site := httptest.NewServer(pages)
	defer site.Close()

	// Firefox sends all else to the site as its proxy, and so calls nobody.
	profile, port := t.TempDir(), site.URL[len("http://127.0.0.1:"):]
	settings := `user_pref("network.proxy.type", 1); user_pref("network.proxy.failover_direct", false);`
	for _, scheme := range []string{"http", "ssl"} {
		settings += `user_pref("network.proxy.` + scheme + `", "127.0.0.1"); user_pref("network.proxy.` + scheme + `_port", ` + port + `);`
	}
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(settings), 0o600); err != nil {
		t.Fatal(err)
	}
	browser := exec.CommandContext(t.Context(), firefox, "--headless", "--no-remote", "--profile", profile, site.URL)
	browser.Env = append(os.Environ(), "HOME="+profile)
	browser.Stdout, browser.WaitDelay = io.Discard, 10*time.Second // so that Wait outlasts its helper processes
	if err := browser.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = browser.Process.Kill(), browser.Wait() }()

	select {
	case report := <-reports:
		if want := "Cost 16,Cost 4,Total 45,plays"; string(report) != want {
			t.Errorf("got %s, want %s", report, want)
		}
	case <-time.After(2 * time.Minute):
		t.Error("the page reported nothing")
	}
}
