package codec

// The fields of a request, as they are written.

import "gridsolve/internal/model"

// fields is what a request, or one case of a batch, gives.
type fields struct {
	given fieldSet
	err   error // of a case that could not be read

	grid   gatheredGrid
	rules  model.Rules
	legend model.Legend // costs, or terrain
	turn   model.Prices

	start, goal   writtenEnd
	starts, goals []writtenEnd
	startTime     int
	detail        model.Detail
	attempt       *writtenAttempt
}

type fieldSet uint16

const (
	gridField fieldSet = 1 << iota
	rulesField
	costsField
	terrainField
	turnField
	startField
	goalField
	startsField
	goalsField
	startTimeField
	detailField
	attemptField
	casesField

	boardFields = gridField | rulesField | costsField | terrainField | turnField
)

// fieldNames is in the order of the fields' bits.
var fieldNames = []string{
	"grid", "rules", "costs", "terrain", "turn", "start", "goal", "starts", "goals", "start_time", "detail", "attempt", "cases",
}

func (s fieldSet) has(fields fieldSet) bool { return s&fields != 0 }

// names returns the name of each field in the set, at its own index, and "" elsewhere.
func (s fieldSet) names() []string {
	names := make([]string, len(fieldNames))
	for i, name := range fieldNames {
		if s.has(1 << i) {
			names[i] = name
		}
	}
	return names
}

const commonFields = gridField | startField | goalField | detailField | attemptField

// The names that each kind of object may have.
var (
	caseNames, batchNames = func() (ofCase, ofBatch [model.KindCount][]string) {
		for kind, set := range [...]fieldSet{
			model.Ladder: commonFields | rulesField | startTimeField,
			model.Turns:  commonFields | rulesField | costsField,
			model.Map:    commonFields | terrainField | turnField | goalsField,
		} {
			ofCase[kind], ofBatch[kind] = set.names(), (set | casesField).names()
		}
		return ofCase, ofBatch
	}()
	matrixNames = (gridField | terrainField | turnField | startsField | goalsField).names()

	details  = oneOf(model.DetailNames...)
	headings = oneOf("up", "down", "left", "right")
	ruleSets = [...]choice{model.Ladder: oneOf(rulesNames[model.Ladder]...), model.Turns: oneOf(rulesNames[model.Turns]...)}
)

// fields reads an object into f, and the cases of a batch into the list.
func (p *parser) fields(names []string, f *fields, cases *[]fields) error {
	return p.object("an object", names, func(index int) (err error) {
		var choice int
		field := fieldSet(1) << index
		switch field {
		case gridField:
			if f.grid, err = p.grid(); f.grid == nil {
				return err
			}
		case rulesField:
			if choice, err = p.keyword(ruleSets[p.form.kind]); err == nil {
				f.rules = p.form.kind.RuleSets()[choice]
			}
		case costsField:
			f.legend, err = p.costs()
		case terrainField:
			f.legend, err = p.terrain()
		case turnField:
			f.turn, err = p.turn()
		case startField:
			f.start, err = p.writtenEnd()
		case goalField:
			f.goal, err = p.writtenEnd()
		case startsField:
			f.starts, err = p.ends()
		case goalsField:
			f.goals, err = p.ends()
		case startTimeField:
			f.startTime, err = p.number(timeRule)
		case detailField:
			choice, err = p.keyword(details)
			f.detail = model.Detail(choice)
		case attemptField:
			f.attempt, err = p.attempt()
		case casesField:
			err = p.batchCases(cases)
		}
		f.given |= field
		return err
	})
}

// batchCases reads each case, or else keeps its fault and skips the rest of it.
func (p *parser) batchCases(cases *[]fields) error {
	return p.each('[', "an array of requests", func() error {
		if len(*cases) == p.limits.MaxBatchCases {
			return p.limits.batchCases()
		}
		if err := add(p.Request, cases, fields{}); err != nil {
			return err
		}
		f, depth := &(*cases)[len(*cases)-1], p.decoder.StackDepth()
		_, before := p.decoder.StackIndex(depth)
		if f.err = p.fields(caseNames[p.form.kind], f, nil); f.err == nil || !isFaultOfCase(f.err) {
			return f.err
		}
		return p.skipRest(depth, before)
	})
}
