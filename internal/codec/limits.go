package codec

import (
	"math"

	"gridsolve/internal/codec/gridtext"
	"gridsolve/internal/model"
)

// Limits bounds one request. Its tags make the fields flags, and give their defaults and ranges.
type Limits struct {
	MaxCells         int `group:"Limits" default:"16777216" validate:"cells" help:"Cells in one request."`
	MaxSide          int `group:"Limits" default:"1048576" validate:"min=1" help:"Rows, or columns, of a grid."`
	MaxBody          int `group:"Limits" default:"67108864" validate:"min=1" help:"Bytes in a body."`
	MaxBatchCases    int `group:"Limits" default:"100000" validate:"min=1" help:"Cases in a batch."`
	MaxFileCases     int `group:"Limits" default:"1000000" validate:"min=1" help:"Cases in a contest file."`
	MaxPictureCells  int `group:"Limits" default:"262144" validate:"min=1" help:"Cells that a picture draws one by one; more are scaled down."`
	MaxMatrixEntries int `group:"Limits" default:"4194304" validate:"min=1" help:"Entries in a matrix, or goals in the lists of a batch."`
	MaxClosures      int `group:"Limits" default:"4194304" validate:"min=1" help:"Closed cells and moves of other walkers, in one request."`
	MaxWalkers       int `group:"Limits" default:"65536" validate:"min=1" help:"Walkers in one list."`
}

// Scale lowers the limits that decide how much memory a request can need.
func (l *Limits) Scale(factor float64) {
	for _, limit := range []*int{&l.MaxCells, &l.MaxBody, &l.MaxMatrixEntries, &l.MaxClosures} {
		*limit = max(1, int(float64(*limit)*factor))
	}
}

// LargestRequest returns the memory to allow for one request within the limits.
func (l *Limits) LargestRequest() int {
	const least = 64 << 20 // for a grid that is one cell wide, or a long list of cases
	return int(min(max(least, 32*int64(l.MaxCells), 8*int64(l.MaxBody), 128*int64(max(l.MaxMatrixEntries, l.MaxClosures))), math.MaxInt))
}

// Body returns the limit on a body, which whoever reads one must keep.
func (l *Limits) Body() model.Limit {
	return model.Limit{Max: l.MaxBody, Of: "bytes in a body", Flag: "--max-body"}
}

func (l *Limits) grid() gridtext.Limits {
	return gridtext.Limits{
		Cells: model.Limit{Max: l.MaxCells, Of: "cells in a request", Flag: "--max-cells"},
		Side:  model.Limit{Max: l.MaxSide, Of: "rows, or columns", Flag: "--max-side"},
	}
}

func (l *Limits) batchCases() model.Limit {
	return model.Limit{Max: l.MaxBatchCases, Of: "cases in a batch", Flag: "--max-batch-cases"}
}

func (l *Limits) fileCases() model.Limit {
	return model.Limit{Max: l.MaxFileCases, Of: "cases in a file", Flag: "--max-file-cases"}
}

func (l *Limits) pictureMoves() model.Limit {
	return model.Limit{Max: 4 * l.MaxPictureCells, Of: "moves in the picture of an attempt", Flag: "four times --max-picture-cells"}
}

func (l *Limits) matrixEntries() model.Limit {
	return model.Limit{Max: l.MaxMatrixEntries, Of: "entries in a matrix", Flag: "--max-matrix-entries"}
}

func (l *Limits) listedEnds() model.Limit {
	return model.Limit{Max: l.MaxMatrixEntries, Of: "ends in a request's lists", Flag: "--max-matrix-entries"}
}

func (l *Limits) closures() model.Limit {
	return model.Limit{Max: l.MaxClosures, Of: "closed cells and moves of others", Flag: "--max-closures"}
}

func (l *Limits) walkers() model.Limit {
	return model.Limit{Max: l.MaxWalkers, Of: "walkers in a list", Flag: "--max-walkers"}
}

// terrainKeys is far more than a grid can use, so that one legend can serve many grids.
var terrainKeys = model.Limit{Max: 1 << 16, Of: "symbols in terrain"}
