package codec

import (
	"fmt"

	"gridsolve/internal/model"
)

// site is a board that questions are being asked of. It remembers where marks are,
// since finding one takes a pass over the grid.
type site struct {
	request *Request
	board   *model.Board
	counts  map[model.Symbol]int
	first   map[model.Symbol]model.Point // of a mark that has been counted
	lists   map[writtenEnd]*model.Ends   // those of one mark alone

	// The last list of goals, which the next case may share.
	written  *writtenEnd
	goals    *model.Ends
	goalsErr error
}

// ask fills in the question that some fields give.
func (s *site) ask(f *fields, q *model.Question) (err error) {
	*q = model.Question{StartTime: f.startTime, Detail: f.detail}
	if q.Start, err = s.end(f.start, f.given.has(startField), model.AsStart); err != nil {
		return err
	}
	switch {
	case !f.given.has(goalsField):
		q.Goal, err = s.end(f.goal, f.given.has(goalField), model.AsGoal)
	case f.given.has(goalField):
		err = &model.FieldError{Field: "goals", Reason: "takes the place of goal; keep one of the two"}
	default:
		q.Goals, err = s.listOfGoals(f.goals)
	}
	if err == nil && f.attempt != nil {
		q.Attempt, err = &f.attempt.Attempt, within("attempt", f.attempt.check(s.board.Rules))
	}
	return err
}

func (a *writtenAttempt) check(rules model.Rules) error {
	switch {
	case rules == model.Mirror && (a.hasMoves || !a.hasChanges):
		return invalid("must have changes, and no moves, under the mirror rules")
	case rules != model.Mirror && (a.hasChanges || !a.hasMoves):
		return invalid("must have moves; changes belong to the mirror rules")
	default:
		return nil
	}
}

func (s *site) end(written writtenEnd, given bool, role model.Role) (model.End, error) {
	if !given {
		return s.board.DefaultEnd(role)
	}
	name, end := [...]string{model.AsStart: "start", model.AsGoal: "goal"}[role], written.End
	if written.hasMark {
		if count := s.countMark(written.mark); count != 1 {
			return end, within(name, within("mark", invalid(fmt.Sprintf("%q is on %d cells; it must be on exactly one", written.mark, count))))
		}
		end.Point = s.first[written.mark]
	}
	if reason := s.board.FaultOfEnd(end, role); reason != "" {
		return end, &model.FieldError{Field: name, Reason: reason}
	}
	return end, nil
}

func (s *site) countMark(mark model.Symbol) int {
	count, known := s.counts[mark]
	if !known {
		if count = s.board.Count(mark); s.counts == nil {
			s.counts, s.first, s.lists = map[model.Symbol]int{}, map[model.Symbol]model.Point{}, map[writtenEnd]*model.Ends{}
		}
		s.counts[mark] = count
		for s.first[mark] = range s.board.Marked(mark) {
			break
		}
	}
	return count
}

func (s *site) listOfGoals(list []writtenEnd) (*model.Ends, error) {
	if s.written != &list[0] {
		s.written = &list[0]
		s.goals, s.goalsErr = s.newListOfGoals(list)
		s.goalsErr = within("goals", s.goalsErr)
	}
	return s.goals, s.goalsErr
}

// newListOfGoals counts a list against the limit even if it has a fault, for one that
// a batch shares is checked against each case's own grid.
func (s *site) newListOfGoals(list []writtenEnd) (*model.Ends, error) {
	count, err := s.count(list)
	if len(list) == 1 && s.lists[list[0]] != nil { // it takes no more memory
		count = 0
	}
	if s.request.listedEnds += max(count, len(list)); s.request.listedEnds > s.request.limits.MaxMatrixEntries {
		return nil, s.request.limits.listedEnds()
	}
	if err != nil {
		return nil, err
	}
	return s.expand(list)
}

// count checks a list, and returns how many ends it stands for.
func (s *site) count(list []writtenEnd) (int, error) {
	total := 0
	for i, written := range list {
		count := 1
		if written.hasMark {
			if count = s.countMark(written.mark); count == 0 {
				return 0, withinIndex(i, within("mark", invalid(fmt.Sprintf("%q is on no cell", written.mark))))
			}
		} else if reason := s.board.FaultOfEnd(written.End, model.InList); reason != "" {
			return 0, withinIndex(i, invalid(reason))
		}
		total += count
	}
	return total, nil
}

// expand returns the ends of a list that has been counted.
func (s *site) expand(list []writtenEnd) (*model.Ends, error) {
	if known := s.lists[list[0]]; len(list) == 1 && known != nil {
		return known, nil
	}
	count, _ := s.count(list)
	if err := s.request.charge(model.EndsSize(&s.board.Grid, count)); err != nil {
		return nil, err
	}
	ends := model.NewEnds(s.board, count, func(yield func(model.End) bool) {
		for _, written := range list {
			if !written.hasMark {
				yield(written.End)
				continue
			}
			for at := range s.board.Marked(written.mark) {
				yield(model.End{Point: at, Heading: written.Heading})
			}
		}
	})
	if len(list) == 1 && list[0].hasMark {
		s.lists[list[0]] = ends
	}
	return ends, nil
}
