//go:build deployment

package deploy_test

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"gridsolve/internal/launch"
)

func TestARealAPIServerAcceptsTheBase(t *testing.T) {
	dir, store, peers, api := t.TempDir(), "http://"+freeAddr(t), "http://"+freeAddr(t), freeAddr(t)
	background(t, "etcd", "--data-dir", filepath.Join(dir, "etcd"), "--listen-client-urls", store, "--advertise-client-urls", store,
		"--listen-peer-urls", peers, "--initial-advertise-peer-urls", peers, "--initial-cluster", "default="+peers)

	token, keyBytes := rand.Text(), x509.MarshalPKCS1PrivateKey(must(rsa.GenerateKey(rand.Reader, 2048)))
	key := writeFile(t, dir, "key.pem", string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: keyBytes})))
	host, port, _ := net.SplitHostPort(api)
	background(t, "kube-apiserver", "--etcd-servers", store, "--cert-dir", dir,
		"--bind-address", host, "--advertise-address", host, "--secure-port", port, "--endpoint-reconciler-type", "none",
		"--token-auth-file", writeFile(t, dir, "tokens", token+",test,test,system:masters\n"),
		"--service-account-key-file", key, "--service-account-signing-key-file", key, "--service-account-issuer", "https://"+api)

	kubectl := func(args ...string) (string, error) {
		return launch.Output(exec.CommandContext(t.Context(), launch.Tool(t, "kubectl"), append(args,
			"--kubeconfig", writeFile(t, dir, "kubeconfig", ""), "--cache-dir", dir, "--server", "https://"+api, "--token", token,
			"--certificate-authority", filepath.Join(dir, "apiserver.crt"), "--namespace", "default")...))
	}
	launch.Await(t, func() error {
		_, err := kubectl("label", "--overwrite", "namespace", "default", "pod-security.kubernetes.io/warn=restricted")
		return err
	})
	apply := func(source ...string) (string, error) {
		return kubectl(append([]string{"apply", "--dry-run=server", "--validate=strict", "--warnings-as-errors"}, source...)...)
	}

	// The check must be able to fail: on a lax pod, and on a misspelt field.
	base := run(t, "kubectl", "kustomize", ".")
	for old, broken := range map[string]string{"runAsNonRoot: true": "runAsNonRoot: false", "maxReplicas": "maxReplica"} {
		launch.Await(t, func() error {
			if output, err := apply("-f", writeFile(t, dir, "broken.yaml", strings.Replace(base, old, broken, 1))); err == nil {
				return fmt.Errorf("%s is accepted: %s", broken, output)
			}
			return nil
		})
	}
	launch.Await(t, func() error {
		output, err := apply("-k", ".")
		if err == nil && strings.Count(output, "created") != 4 {
			t.Fatalf("got %s", output)
		}
		return err
	})
}
