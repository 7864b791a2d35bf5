package api

import "gridsolve/internal/model"

// route is what sets one kind of solve route apart.
type route struct {
	decode     func(*call) error
	formats    []*format // the default first
	takesRules bool
}

// format is one way to write answers.
type format struct {
	name, contentType string
	encode            func(*output, *answers)
}

var (
	answerFormat  = format{"json", "application/json", encodeAnswer}
	resultsFormat = format{"json", "application/json", encodeResults}
	costsFormat   = format{"text", "text/plain; charset=utf-8", encodeCosts}
	pictureFormat = format{"svg", "image/svg+xml", encodePicture}

	singleRoute = route{
		decode:  (*call).decodeSingle,
		formats: []*format{&answerFormat, &pictureFormat},
	}
	batchRoute = route{
		decode:  (*call).decodeBatch,
		formats: []*format{&resultsFormat},
	}
	textRoute = route{
		decode:     (*call).decodeFile,
		formats:    []*format{&costsFormat, &resultsFormat, &pictureFormat},
		takesRules: true,
	}
)

func (r *route) parameters(kind model.Kind) parameters {
	takes := parameters{}
	if len(r.formats) > 1 {
		for _, f := range r.formats {
			takes["format"] = append(takes["format"], f.name)
		}
	}
	if r.takesRules {
		for _, rules := range kind.RuleSets() {
			takes["rules"] = append(takes["rules"], rules.String())
		}
	}
	return takes
}

func (r *route) formatNamed(name string) *format {
	for _, f := range r.formats {
		if f.name == name {
			return f
		}
	}
	return r.formats[0]
}
