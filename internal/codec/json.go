package codec

// Reading JSON values. The library finds the tokens. Every reader looks at a value's
// first byte before it reads on, so a wrong type is refused there, however long it is.

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"gridsolve/internal/meter"
	"gridsolve/internal/model"
)

// parser reads the JSON of one request.
type parser struct {
	meter   *meter.Meter
	limits  *Limits
	on      routeSet
	source  bytes.Buffer // which the library reads in place
	decoder jsontext.Decoder
	ints    []int // for optional fields, so that each is no allocation
}

// parsers spares a small request the decoder and its stacks.
var parsers = sync.Pool{New: func() any { return new(parser) }}

// The library would remember every name of every object. Ours have few, and check their own.
var decoderOptions = jsontext.AllowDuplicateNames(true)

// parse reads a whole body. The request refers to its text.
func parse(m *meter.Meter, text []byte, on routeSet, limits *Limits) (*request, error) {
	p, _ := parsers.Get().(*parser)
	p.meter, p.limits, p.on, p.source = m, limits, on, *bytes.NewBuffer(text)
	p.decoder.Reset(&p.source, decoderOptions)
	defer func() {
		p.meter, p.source = nil, bytes.Buffer{}
		p.decoder.Reset(&p.source)
		parsers.Put(p)
	}()

	// The library's own wording varies on purpose, and can repeat much of the body.
	brokenAt := func(at int) error {
		return NewProblem(MalformedBody, fmt.Sprintf("the body stops being one JSON value at byte %d, with %.12q", at, text[min(at, len(text)):]))
	}
	r := new(request)
	switch err := p.object(reflect.ValueOf(r).Elem()); {
	case err == nil:
		if rest := bytes.TrimLeft(text[p.decoder.InputOffset():], whiteSpace); len(rest) > 0 {
			return nil, brokenAt(len(text) - len(rest))
		}
		return r, nil
	case errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF):
		return nil, NewProblem(MalformedBody, "the body ends before its JSON value does")
	default:
		if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
			return nil, brokenAt(int(syntax.ByteOffset))
		}
		return nil, err
	}
}

const whiteSpace = " \t\r\n"

// expect checks the kind of the next value, which want describes.
func (p *parser) expect(kind jsontext.Kind, want string) error {
	switch p.decoder.PeekKind() {
	case kind:
		return nil
	case '{', '[', '"', '0':
		return wrongType(want)
	}
	if _, err := p.decoder.ReadToken(); err != nil { // a word must be whole to be JSON at all
		return err
	}
	return wrongType(want)
}

// each calls read for every element or member of an array or object.
func (p *parser) each(open jsontext.Kind, want string, read func() error) error {
	if err := p.expect(open, want); err != nil {
		return err
	}
	_, err := p.decoder.ReadToken()
	for closing := open + 2; err == nil && p.decoder.PeekKind() != closing; { // as in ASCII
		err = read()
	}
	if err == nil {
		_, err = p.decoder.ReadToken()
	}
	return err
}

// skipRest reads past a value that has failed, however much of it was read. The value
// is at some depth, and had so many before it there.
func (p *parser) skipRest(depth int, before int64) error {
	if _, read := p.decoder.StackIndex(depth); read == before && p.decoder.StackDepth() == depth {
		return p.decoder.SkipValue()
	}
	for p.decoder.StackDepth() > depth {
		if _, err := p.decoder.ReadToken(); err != nil {
			return err
		}
		p.meter.Spend(1)
	}
	return nil
}

// readString reads what must be a string.
func (p *parser) readString() ([]byte, error) {
	value, err := p.decoder.ReadValue()
	if err != nil {
		return nil, err
	}
	return unquote(p.meter, value), nil
}

// unquote returns the contents of a valid JSON string.
func unquote(m *meter.Meter, value []byte) []byte {
	if bytes.IndexByte(value, '\\') < 0 {
		return value[1 : len(value)-1]
	}
	text, _ := jsontext.AppendUnquote(meter.Make[byte](m, len(value))[:0], value)
	return text
}

func (p *parser) string() ([]byte, error) {
	if err := p.expect('"', "a string"); err != nil {
		return nil, err
	}
	return p.readString()
}

func (p *parser) number(target *float64, want string) error {
	if err := p.expect('0', want); err != nil {
		return err
	}
	value, err := p.decoder.ReadValue()
	if err != nil {
		return err
	}
	if len(value) < 10 && bytes.IndexByte(value, '.') < 0 { // most are short and whole, which is quicker to read
		if whole, err := strconv.Atoi(string(value)); err == nil {
			*target = float64(whole)
			return nil
		}
	}
	if *target, err = strconv.ParseFloat(string(value), 64); err != nil {
		return invalid("is out of range")
	}
	if *target == 0 {
		*target = 0 // and not -0
	}
	return nil
}

// wholeNumber also takes 2.0, as languages with one number type write it.
func (p *parser) wholeNumber(target *int) error {
	const want = "a whole number"
	var number float64
	if err := p.number(&number, want); err != nil {
		return err
	}
	if number != math.Trunc(number) {
		return wrongType(want)
	}
	*target = int(max(math.MinInt32, min(number, math.MaxInt32))) // beyond every field's range either way
	return nil
}

func (p *parser) boolean(target *bool) error {
	if *target = p.decoder.PeekKind() == 't'; !*target {
		if err := p.expect('f', "true or false"); err != nil {
			return err
		}
	}
	return p.decoder.SkipValue()
}

// keyword is a word in any letter case. It is held in lower case.
type keyword string

func (k *keyword) read(p *parser) error {
	const longest = 16 // longer than any keyword, so what is cut stays invalid
	text, err := p.string()
	text = bytes.TrimSpace(text)
	*k = keyword(strings.ToLower(string(text[:min(len(text), longest)])))
	return err
}

// choice returns the place of a valid keyword among some names.
func choice[T ~uint8](k *keyword, names []string, otherwise T) T {
	if k == nil {
		return otherwise
	}
	return T(slices.Index(names, string(*k)))
}

// valueOf returns what an optional field holds.
func valueOf[T any](field *T) (value T) {
	if field != nil {
		value = *field
	}
	return value
}

type mark model.Symbol

func (m *mark) read(p *parser) (err error) {
	var text []byte
	if p.decoder.PeekKind() == '0' {
		text, err = p.decoder.ReadValue()
	} else {
		text, err = p.string()
	}
	symbol, ok := model.ParseSymbol(text)
	if *m = mark(symbol); err == nil && !ok {
		err = invalid("must be a symbol: one character, or a number")
	}
	return err
}

// moves is held in upper case.
type moves []byte

func (m *moves) read(p *parser) error {
	text, err := p.string()
	if err != nil {
		return err
	}
	text = bytes.TrimSpace(text)
	if rest := bytes.TrimLeft(text, "UDLRQEZCWudlrqezcw"); len(rest) > 0 {
		return invalid(fmt.Sprintf("has %.1q at index %d; a move is one of U, D, L, R, the diagonals Q, E, Z, C, and W", rest, len(text)-len(rest)))
	}
	p.meter.Reserve(len(text))
	*m = bytes.ToUpper(text)
	return nil
}
