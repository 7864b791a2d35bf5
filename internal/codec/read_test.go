package codec_test

import "testing"

func TestRead(t *testing.T) {
	e := newService(t)
	for file, want := range map[string]string{
		"2 3\r\ns|.\r\n*#t\r\n0 0\r\n":                 `{"puzzle":"ladder","cases":1,"grid":["S|.","*#T"]}`,
		"2\n1 2\na,b\n1 1\n?\n":                        `{"puzzle":"turns","cases":2,"grid":["AB"]}`,
		"\uFEFF\"10\";2.50\r\n-1;inf\r\n":              `{"puzzle":"map","cases":1,"grid":["10,2.5","-1,inf"]}`,
		"\"12\"\n\"34\"":                               `{"puzzle":"map","cases":1,"grid":["12,","34,"]}`,
		"1 0\n0 1\n1 1":                                `{"puzzle":"map","cases":1,"grid":["10","01","11"]}`,
		"S~~.\n.~~T":                                   `{"puzzle":"map","cases":1,"grid":["S~~.",".~~T"]}`,
		"type octile\nheight 1\nwidth 5\nmap\nTTTT@\n": `{"puzzle":"map","cases":1,"terrain":{".":1,"@":"wall","T":"wall"},"grid":["TTTT@"]}`,
	} {
		e.expect("read", file, want)
	}
	e.expect("read?puzzle=ladder", "..\n..", `{"puzzle":"ladder","cases":1,"grid":["..",".."]}`)
	e.expect("read?puzzle=map&spaces=cells", "# #\n#", `{"puzzle":"map","cases":1,"grid":["# #","#  "]}`)
	e.expect("read?case=2", "2\n1 2\nAB\n1 1\n?\n", `{"puzzle":"turns","cases":2,"error":{"title":"Unprocessable Entity","status":422,`+
		`"detail":"line 5: row 0, col 0: '?' is not a cell; under the mirror rules the cells are A B C # . \\ /","code":"invalid_grid","row":0,"col":0,"line":5}}`)
	e.expectRefusals([]refusal{
		{"read", "S.l.\n*..T", invalidGrid, "row 0 col 2 line 1", "…'l' is not a cell"},
		{"read", "5 5\n**..T\n**.*.\n..|..\n.*.*.\n", invalidGrid, "line 1", "…5 rows, but 4 follow"},
		{"read", "", invalidGrid, "grid", "the grid is empty…"},
		{"read?case=2", "AB", invalidField, "case", "case is past the file's last case"},
	})
}
