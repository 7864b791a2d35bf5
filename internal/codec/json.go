package codec

// Reading JSON values. The library finds the tokens, and the validator checks each
// number and name against its rule. Every reader looks at a value's first byte
// before it reads on, so a wrong type is refused there, however long the value is.

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/go-playground/validator/v10"

	"gridsolve/internal/codec/gridtext"
	"gridsolve/internal/model"
)

var fieldValidator = validator.New()

// parser reads the JSON of one request.
type parser struct {
	*Request
	source  source
	decoder jsontext.Decoder
	scratch []byte // the last string that had escapes
}

// parsers spares a small request the decoder and its buffers, which are a fifth of
// all that it would allocate.
var parsers = sync.Pool{New: func() any { return new(parser) }}

// The library would remember every name of every object. Ours have few, and check their own.
var decoderOptions = jsontext.AllowDuplicateNames(true)

func newParser(r *Request) *parser {
	p, _ := parsers.Get().(*parser)
	p.Request, p.source = r, source{text: r.text, request: r}
	p.decoder.Reset(&p.source, decoderOptions)
	return p
}

func (p *parser) release() {
	if p.source.largest <= chargeStep {
		p.Request, p.source = nil, source{}
		parsers.Put(p)
	}
}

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

// isNull reports whether the next value is null, and if so reads it.
func (p *parser) isNull() (bool, error) {
	if p.decoder.PeekKind() != 'n' {
		return false, nil
	}
	return true, p.decoder.SkipValue()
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

// array calls read for every element.
func (p *parser) array(want string, read func() error) error {
	index := -1
	return p.each('[', want, func() error {
		index++
		return withinIndex(index, read())
	})
}

// object calls read for every member that is not null, with the index of its name
// among names. Letter case does not count.
func (p *parser) object(want string, names []string, read func(field int) error) error {
	var seen uint32
	return p.each('{', want, func() error {
		written, err := p.readString()
		if err != nil {
			return err
		}
		field := slices.IndexFunc(names, func(name string) bool {
			return len(name) == len(written) && name != "" && bytes.EqualFold([]byte(name), written)
		})
		switch {
		case field < 0:
			return within(string(written), unknownField(written, names))
		case seen&(1<<field) != 0:
			return within(string(written), malformed(givenTwice))
		}
		seen |= 1 << field
		if names[field] == "grid" { // which must see the text before the library does
			return read(field)
		}
		if isNull, err := p.isNull(); isNull {
			return err
		}
		return within(names[field], read(field))
	})
}

func unknownField(written []byte, names []string) error {
	switch name := strings.ToLower(shorten(string(written))); {
	case (name == "x" || name == "y") && slices.Contains(names, "row"):
		return malformed(`is not a field of an end; write {"row":…,"col":…}, where row is y and col is x`)
	case (name == "terrain" || name == "turn" || name == "goals" || name == "starts") && slices.Contains(names, "rules"):
		return malformed("is not a field of this puzzle; " + gridtext.UseMapRoute)
	case name == "costs" && slices.Contains(names, "terrain"):
		return malformed("is not a field of a map, whose prices are terrain and turn; costs belongs to /solve/turns")
	default:
		return malformed("is not a field of this request; remove it or correct its spelling")
	}
}

// readString reads what must be a string, whose bytes are valid until the next read.
func (p *parser) readString() ([]byte, error) {
	value, err := p.decoder.ReadValue()
	if err != nil {
		return nil, err
	}
	if bytes.IndexByte(value, '\\') < 0 {
		return value[1 : len(value)-1], nil
	}
	p.scratch, err = jsontext.AppendUnquote(p.scratch[:0], value)
	return p.scratch, err
}

func (p *parser) string() ([]byte, error) {
	if err := p.expect('"', "a string"); err != nil {
		return nil, err
	}
	return p.readString()
}

// choice is a set of names, with the validator's rule for it.
type choice struct {
	names []string
	rule  string
}

func oneOf(names ...string) choice { return choice{names, "oneofci=" + strings.Join(names, " ")} }

// keyword reads one of some names, in any letter case, and returns its index.
func (p *parser) keyword(c choice) (int, error) {
	text, err := p.string()
	if err != nil {
		return 0, err
	}
	if i := slices.Index(c.names, string(text)); i >= 0 {
		return i, nil
	}
	const longest = 16 // longer than any keyword, so what is cut stays invalid
	text = bytes.TrimSpace(text)
	word := string(text[:min(len(text), longest)])
	return slices.IndexFunc(c.names, func(name string) bool { return strings.EqualFold(name, word) }), validate(word, c.rule)
}

// number reads a whole number, which may be written as 2.0, as languages with one
// number type do. The rule is the validator's.
func (p *parser) number(rule string) (int, error) {
	if err := p.expect('0', wholeNumber); err != nil {
		return 0, err
	}
	value, err := p.decoder.ReadValue()
	if err != nil {
		return 0, err
	}
	number, err := strconv.ParseFloat(string(value), 64)
	switch {
	case err != nil:
		return 0, invalid("is out of range")
	case number != math.Trunc(number) && rule == priceRule:
		return 0, malformed("must be a whole number; scale all prices up until they are")
	case number != math.Trunc(number):
		return 0, wrongType(wholeNumber)
	}
	whole := int(max(math.MinInt32, min(number, math.MaxInt32))) // beyond every field's range either way
	return whole, validate(whole, rule)
}

const wholeNumber = "a whole number"

// The validator's rules for numbers.
var (
	indexRule = "min=0"
	priceRule = fmt.Sprint("min=0,max=", model.MaxPrice)
	timeRule  = fmt.Sprint("min=0,max=", model.MaxStartTime)
)

func validate(value any, rule string) error {
	err := fieldValidator.Var(value, rule)
	if err == nil {
		return nil
	}
	faults, ok := errors.AsType[validator.ValidationErrors](err)
	if !ok {
		return err
	}
	switch fault := faults[0]; fault.Tag() {
	case "min":
		return invalid("must be at least " + fault.Param())
	case "max":
		return invalid("must be at most " + fault.Param())
	default:
		return invalid(mustBeOneOf(strings.Fields(fault.Param())))
	}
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
	}
	return nil
}

// end checks that nothing follows the request.
func (p *parser) end() error {
	at := p.source.offset(p.decoder.InputOffset())
	if at = skipSpace(p.text, at); at < len(p.text) {
		return p.brokenAt(at)
	}
	return nil
}

// explain puts an error from the JSON library into words of our own: its wording
// varies on purpose, and can repeat much of the body.
func (p *parser) explain(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return NewProblem(MalformedBody, "the body ends before its JSON value does")
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return p.brokenAt(p.source.offset(syntax.ByteOffset))
	}
	if p.source.err != nil {
		return p.source.err
	}
	return err
}

func (p *parser) brokenAt(at int) error {
	return NewProblem(MalformedBody, fmt.Sprintf("the body stops being one JSON value at byte %d, with %.12q", at, p.text[min(at, len(p.text)):]))
}
