// Package gridsolve holds the service's OpenAPI description.
package gridsolve

import _ "embed"

// OpenAPI is openapi.yaml.
//
//go:embed openapi.yaml
var OpenAPI []byte
