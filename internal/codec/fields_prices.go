package codec

// The fields that hold prices, tagged as in fields.go.

// movePrices is an entry of costs.
type movePrices struct {
	_        struct{} `want:"an object"`
	Straight *int     `name:"straight" validate:"omitnil,price"`
	Left     *int     `name:"left" validate:"omitnil,price"`
	Right    *int     `name:"right" validate:"omitnil,price"`
	Back     *int     `name:"back" validate:"omitnil,price"`
}

// ground is an entry of terrain.
type ground struct {
	_     struct{} `want:"a price, \"wall\", or an object with enter or leave"`
	Price *float64 `form:"number" validate:"omitnil,price"`
	Word  *keyword `form:"string" validate:"omitnil,oneof=wall value"`
	Enter *toll    `name:"enter" validate:"-"`
	Leave *toll    `name:"leave" validate:"-"`
}

func (g *ground) check() error {
	if *g == (ground{}) {
		return invalid(`is {}, which is a wall only in costs; write "wall", or give a price`)
	}
	return nil
}

type toll struct {
	_     struct{} `want:"a price, or an object with up, down, left or right"`
	Price *float64 `form:"number" validate:"omitnil,price"`
	Up    *float64 `name:"up" validate:"omitnil,price"`
	Down  *float64 `name:"down" validate:"omitnil,price"`
	Left  *float64 `name:"left" validate:"omitnil,price"`
	Right *float64 `name:"right" validate:"omitnil,price"`
}

type turn struct {
	_       struct{} `want:"a price, or an object with left, right or back"`
	Quarter *float64 `form:"number" validate:"omitnil,price"`
	Left    *float64 `name:"left" validate:"omitnil,price"`
	Right   *float64 `name:"right" validate:"omitnil,price"`
	Back    *float64 `name:"back" validate:"omitnil,price"`
}

type diagonal struct {
	_      struct{} `want:"true, false, or a number from 1 to 2"`
	IsOn   *bool    `form:"bool" validate:"-"`
	Factor *float64 `form:"number" validate:"omitnil,min=1,max=2"`
}
