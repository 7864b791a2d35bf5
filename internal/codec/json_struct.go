package codec

// Reading JSON into the structs of fields.go, by their tags. The library's own Unmarshal
// could not charge for memory as it goes, nor read on past a bad case of a batch.

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"gridsolve/internal/codec/gridtext"
	"gridsolve/internal/validate"
)

// A reader is a type that reads its own JSON.
type reader interface{ read(p *parser) error }

// A checker is a struct with a rule that joins several of its fields.
type checker interface{ check() error }

// layout is what a struct's tags say.
type layout struct {
	want    string
	members []member
	forms   map[jsontext.Kind]int // the field that takes a value other than an object
	// A bit for each member that has a rule. With none of them, and none required, an object is valid.
	ruled       uint64
	hasRequired bool
}

type member struct {
	name    string
	field   int
	on      routeSet
	isBoard bool
}

var layouts sync.Map // by reflect.Type

func layoutOf(t reflect.Type) *layout {
	if known, ok := layouts.Load(t); ok {
		l, _ := known.(*layout)
		return l
	}
	l := &layout{want: t.Field(0).Tag.Get("want"), forms: map[jsontext.Kind]int{}}
	for i := 1; i < t.NumField(); i++ {
		tag := t.Field(i).Tag
		for _, kind := range map[string]string{"number": "0", "string": `"`, "bool": "tf"}[tag.Get("form")] {
			l.forms[jsontext.Kind(kind)] = i
		}
		if name, ok := tag.Lookup("name"); ok {
			_, isBoard := tag.Lookup("board")
			if rule := tag.Get("validate"); rule != "-" {
				l.ruled, l.hasRequired = l.ruled|1<<len(l.members), l.hasRequired || strings.Contains(rule, "required")
			}
			l.members = append(l.members, member{name, i, routesNamed(tag.Get("on")), isBoard})
		}
	}
	layouts.Store(t, l)
	return l
}

// find returns the member with some name in any letter case, or -1.
func (l *layout) find(name []byte, on routeSet) int {
	for i := range l.members {
		if m := &l.members[i]; len(m.name) == len(name) && m.on&on != 0 && (m.name == string(name) || bytes.EqualFold([]byte(m.name), name)) {
			return i
		}
	}
	return -1
}

// value reads the next value, which is not null.
func (p *parser) value(v reflect.Value) error {
	if target, ok := reflect.TypeAssert[**int](v.Addr()); ok {
		if len(p.ints) == 0 {
			p.ints = make([]int, 64)
		}
		*target, p.ints = &p.ints[0], p.ints[1:]
		p.meter.Reserve(8)
		return p.wholeNumber(*target)
	}
	if v.Kind() == reflect.Pointer {
		p.meter.Reserve(max(16, int(v.Type().Elem().Size())))
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
	}
	p.meter.Spend(8)
	switch target := v.Addr().Interface().(type) {
	case reader:
		return target.read(p)
	case *int:
		return p.wholeNumber(target)
	case *float64:
		return p.number(target, "a number")
	case *bool:
		return p.boolean(target)
	}
	if v.Kind() == reflect.Slice {
		return p.list(v)
	}
	return p.object(v)
}

func (p *parser) list(v reflect.Value) error {
	v.Set(reflect.MakeSlice(v.Type(), 0, 0))
	return p.each('[', "an array", func() error {
		index := v.Len()
		if index == v.Cap() {
			p.meter.Reserve((index + 1) * int(v.Type().Elem().Size()))
			v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, 2*index+1), v))
		}
		v.SetLen(index + 1)
		return withinIndex(index, p.value(v.Index(index)))
	})
}

// object reads a struct, and checks it.
func (p *parser) object(v reflect.Value) (err error) {
	l, needsCheck := layoutOf(v.Type()), true
	if field, ok := l.forms[p.decoder.PeekKind()]; ok {
		err = p.value(v.Field(field))
	} else if l.members != nil {
		var seen uint64
		seen, err = p.members(v, l)
		needsCheck = seen&l.ruled != 0 || l.hasRequired
	} else {
		err = p.expect('0', l.want)
	}
	if err != nil {
		return err
	}
	target := v.Addr().Interface()
	if needsCheck {
		if err := l.validate(target); err != nil {
			return err
		}
	}
	if c, ok := target.(checker); ok {
		return c.check()
	}
	return nil
}

func (l *layout) validate(target any) error {
	fault := validate.Struct(target)
	if fault == nil {
		return nil
	}
	if name, ok := fault.Field.Tag.Lookup("name"); ok {
		return within(name, invalid(fault.Reason))
	}
	if fault.Field.Tag.Get("form") == "string" {
		return invalid("must be " + l.want)
	}
	return invalid(fault.Reason)
}

// members returns a bit for each that it has read.
func (p *parser) members(v reflect.Value, l *layout) (seen uint64, err error) {
	err = p.each('{', l.want, func() error {
		name, err := p.readString()
		if err != nil {
			return err
		}
		i := l.find(name, p.on)
		switch {
		case i < 0:
			return within(string(name), p.unknownField(name, l))
		case seen&(1<<i) != 0:
			return within(string(name), malformed(givenTwice))
		}
		seen |= 1 << i
		if p.decoder.PeekKind() == 'n' {
			return p.decoder.SkipValue()
		}
		return within(l.members[i].name, p.value(v.Field(l.members[i].field)))
	})
	return seen, err
}

func (p *parser) unknownField(written []byte, l *layout) error {
	has := func(name string) bool { return l.find([]byte(name), p.on) >= 0 }
	switch name := strings.ToLower(shorten(string(written))); {
	case (name == "x" || name == "y") && has("row"):
		return malformed(`is not a field of an end; write {"row":…,"col":…}, where row is y and col is x`)
	case has("rules") && slices.ContainsFunc(l.members, func(m member) bool { return m.name == name && m.on&onMaps != 0 }):
		return malformed("is not a field of this puzzle; " + gridtext.UseMapRoute)
	case name == "costs" && has("terrain"):
		return malformed("is not a field of a map, whose prices are terrain and turn; costs belongs to /solve/turns")
	default:
		return malformed("is not a field of this request; remove it or correct its spelling")
	}
}
