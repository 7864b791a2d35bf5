//go:build deployment

package deploy_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"gridsolve"
	"gridsolve/internal/launch"
)

// TestAGeneratedClient needs npm ci to have run in .ci/web.
func TestAGeneratedClient(t *testing.T) {
	server := launch.ForTest(t)
	t.Chdir("../.ci/web")
	run(t, "node_modules/.bin/openapi-typescript", "../../openapi.yaml", "--output", "client/generated/schema.d.ts")
	run(t, "node_modules/.bin/tsc", "--strict", "--noUncheckedIndexedAccess", "--module", "nodenext", "--target", "es2022",
		"--types", "openapi-fetch", "--outDir", "client/generated", "client/calls.ts")
	called := strings.Fields(run(t, "node", "client/generated/calls.js", server.URL))

	routes := slices.Sorted(maps.Keys(must(openapi3.NewLoader().LoadFromData(gridsolve.OpenAPI)).Paths.Map()))
	if slices.Sort(called); !slices.Equal(called, routes) {
		t.Errorf("the client called %v, of %v", called, routes)
	}
}
