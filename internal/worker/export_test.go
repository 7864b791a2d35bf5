package worker

import "gridsolve/internal/solve"

// Held returns the bytes that a job is charged for now, and at most so far.
func (j *Job) Held() (now, peak int) { return j.account.held, j.account.peak }

// DropScratch empties the solvers that no worker is using.
func (p *Pool) DropScratch() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, r := range p.idle {
		r.solver = solve.Solver{}
	}
}
