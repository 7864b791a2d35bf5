package api

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"gridsolve/internal/contest"
	"gridsolve/internal/model"
	"gridsolve/internal/worker"
)

// problemType is one of the contract's stable error codes.
type problemType struct {
	status int
	code   string
}

var (
	malformedBody       = problemType{http.StatusBadRequest, "malformed_body"}
	notFound            = problemType{http.StatusNotFound, "not_found"}
	methodNotAllowed    = problemType{http.StatusMethodNotAllowed, "method_not_allowed"}
	slowRequest         = problemType{http.StatusRequestTimeout, "slow_request"}
	tooLarge            = problemType{http.StatusRequestEntityTooLarge, "too_large"}
	unsupportedEncoding = problemType{http.StatusUnsupportedMediaType, "unsupported_encoding"}
	invalidField        = problemType{http.StatusUnprocessableEntity, "invalid_field"}
	invalidGrid         = problemType{http.StatusUnprocessableEntity, "invalid_grid"}
	internal            = problemType{http.StatusInternalServerError, "internal"}
	overloaded          = problemType{http.StatusServiceUnavailable, "overloaded"}
	timeout             = problemType{http.StatusGatewayTimeout, "timeout"}

	// clientGone has the status that nginx made usual. Only a client that closed
	// just its sending side ever reads it.
	clientGone = problemType{499, "cancelled"}
)

// problem is an error in the form of RFC 9457.
type problem struct {
	Title  string `json:"title"`
	Status int    `json:"status"`
	Detail string `json:"detail"`
	Code   string `json:"code"`
	Field  string `json:"field,omitzero"`
	Row    *int   `json:"row,omitzero"`
	Col    *int   `json:"col,omitzero"`
	Line   int    `json:"line,omitzero"`
}

func newProblem(t problemType, detail string) *problem {
	return &problem{Title: cmp.Or(http.StatusText(t.status), "Client Closed Request"), Status: t.status, Detail: detail, Code: t.code}
}

func (p *problem) Error() string { return p.Detail }

func (p *problem) withField(field string) *problem {
	p.Field = field
	return p
}

// problemFor says what any error means to the client.
func problemFor(err error) *problem {
	if p, ok := errors.AsType[*problem](err); ok {
		return p
	}
	if limit, ok := errors.AsType[model.Limit](err); ok {
		return newProblem(tooLarge, limit.Error())
	}
	if fault, ok := errors.AsType[*model.FieldError](err); ok {
		return newProblem(invalidField, fault.Error()).withField(fault.Field)
	}
	if p := gridProblem(err); p != nil {
		return p
	}
	switch {
	case errors.Is(err, worker.ErrOverloaded):
		return newProblem(overloaded, "the server is busy; try again shortly")
	case errors.Is(err, worker.ErrTimeout):
		return newProblem(timeout, "the solve passed its deadline (--solve-timeout); send less at once")
	case errors.Is(err, context.Canceled):
		return newProblem(clientGone, "the client closed its side of the connection before the answer")
	default:
		return newProblem(internal, "this is a bug in the server; its log has the cause, under this answer's "+requestIDHeader)
	}
}

// gridProblem returns nil unless err is a fault in a grid or a contest file.
func gridProblem(err error) *problem {
	inGrid, hasPlace := errors.AsType[*model.GridError](err)
	inFile, hasLine := errors.AsType[*contest.Error](err)
	if !hasPlace && !hasLine {
		return nil
	}
	p := newProblem(invalidGrid, err.Error())
	if hasLine {
		p.Line = inFile.Line
	} else {
		p.Field = "grid"
	}
	if hasPlace && inGrid.Row != model.Nowhere {
		p.Row = &inGrid.Row
	}
	if hasPlace && inGrid.Col != model.Nowhere {
		p.Col = &inGrid.Col
	}
	return p
}

func (p *problem) appendJSON(buf []byte) []byte {
	// Strings and integers cannot fail to encode once any UTF-8 is allowed.
	text, _ := json.Marshal(p, jsontext.AllowInvalidUTF8(true))
	return append(buf, text...)
}

func (p *problem) write(w http.ResponseWriter) {
	body := append(p.appendJSON(nil), '\n')
	header := w.Header()
	header.Set("Content-Type", "application/problem+json")
	header.Set("Content-Length", strconv.Itoa(len(body)))
	header.Set("X-Content-Type-Options", "nosniff")
	if p.Code == overloaded.code {
		header.Set("Retry-After", "1")
	}
	w.WriteHeader(p.Status)
	_, _ = w.Write(body)
}
