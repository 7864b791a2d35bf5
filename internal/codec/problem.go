package codec

import (
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"gridsolve/internal/model"
)

// ProblemType is one of the API's stable error codes, with its status.
type ProblemType struct {
	status      int
	title, code string
}

// The problem types.
var (
	MalformedBody       = ProblemType{400, "Bad Request", "malformed_body"}
	NotFound            = ProblemType{404, "Not Found", "not_found"}
	MethodNotAllowed    = ProblemType{405, "Method Not Allowed", "method_not_allowed"}
	SlowRequest         = ProblemType{408, "Request Timeout", "slow_request"}
	TooLarge            = ProblemType{413, "Request Entity Too Large", "too_large"}
	UnsupportedEncoding = ProblemType{415, "Unsupported Media Type", "unsupported_encoding"}
	InvalidField        = ProblemType{422, "Unprocessable Entity", "invalid_field"}
	InvalidGrid         = ProblemType{422, "Unprocessable Entity", "invalid_grid"}
	Cancelled           = ProblemType{499, "Client Closed Request", "cancelled"} // the status that nginx made usual
	Internal            = ProblemType{500, "Internal Server Error", "internal"}
	Overloaded          = ProblemType{503, "Service Unavailable", "overloaded"}
	Timeout             = ProblemType{504, "Gateway Timeout", "timeout"}
)

// Problem is an error in the form of RFC 9457.
type Problem struct {
	Title  string `json:"title"`
	Status int    `json:"status"`
	Detail string `json:"detail"`
	Code   string `json:"code"`
	Field  string `json:"field,omitzero"`
	Row    *int   `json:"row,omitzero"`
	Col    *int   `json:"col,omitzero"`
	Line   int    `json:"line,omitzero"`
}

// NewProblem returns a problem that has no place.
func NewProblem(t ProblemType, detail string) *Problem {
	return &Problem{Title: t.title, Status: t.status, Detail: detail, Code: t.code}
}

func (p *Problem) Error() string { return p.Detail }

// HasType reports whether the problem has a type.
func (p *Problem) HasType(t ProblemType) bool { return p.Code == t.code }

// ProblemFor says what an error means to the client. Any that is not about the
// request is [Internal].
func ProblemFor(err error) *Problem {
	if p, ok := errors.AsType[*Problem](err); ok {
		return p
	}
	if limit, ok := errors.AsType[model.Limit](err); ok {
		return NewProblem(TooLarge, limit.Error())
	}
	if fault, ok := errors.AsType[*fieldFault](err); ok {
		p := NewProblem(fault.kind, fault.Error())
		p.Field, p.Row, p.Col = fault.path, place(fault.at.Row), place(fault.at.Col)
		return p
	}
	if fault, ok := errors.AsType[*model.FieldError](err); ok {
		p := NewProblem(InvalidField, fault.Error())
		p.Field = fault.Field
		return p
	}
	inGrid, hasPlace := errors.AsType[*model.GridError](err)
	inFile, hasLine := errors.AsType[*lineError](err)
	if !hasPlace && !hasLine {
		return NewProblem(Internal, "this is a bug in the server; its log has the cause, under this answer's X-Request-Id")
	}
	p := NewProblem(InvalidGrid, err.Error())
	if hasLine {
		p.Line = inFile.line
	} else {
		p.Field = "grid"
	}
	if hasPlace {
		p.Row, p.Col = place(inGrid.Row), place(inGrid.Col)
	}
	return p
}

func place(index int) *int {
	if index == model.Nowhere {
		return nil
	}
	return &index
}

// AppendJSON appends the problem as one JSON object.
func (p *Problem) AppendJSON(buf []byte) []byte {
	// Strings and integers cannot fail to encode once any UTF-8 is allowed.
	text, _ := json.Marshal(p, jsontext.AllowInvalidUTF8(true))
	return append(buf, text...)
}
