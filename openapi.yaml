openapi: 3.1.0
info:
  title: gridsolve
  version: "1.2"
  summary: Exact cheapest routes through grids with flipping ladders, mirrors, and prices for ground and turns.
  description: |
    Rows and columns count from 0 at the top left. The route alone decides how a body is read, so
    `Content-Type` need not be set. Beyond what the schemas say, names may be in any letter case,
    and an optional field may be `null`. Answers may gain fields.

    No route is an answer, not an error. Routes can tie, so only `cost` is unique, but the same
    request always gives the same bytes. A query parameter that a solve route does not take is a 422.
servers:
  - url: /
security: []
tags:
  - name: ladder
    description: Walk from S to T past ladders that flip every minute.
  - name: turns
    description: Cross a grid in which turns, or changes of mirror, have a price.
  - name: map
    description: Route across a map in which ground and turns have prices.
  - name: service
    description: Reading files, probes, metrics and pages.

paths:
  /solve/ladder:
    post:
      tags: [ladder]
      operationId: solveLadder
      summary: Solve one ladder grid
      parameters:
        - $ref: "#/components/parameters/SingleFormat"
        - $ref: "#/components/parameters/Route"
        - $ref: "#/components/parameters/Window"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/LadderRequest" }
            examples:
              wait:
                summary: Wait a minute for the ladder
                value: { grid: ["S|T"] }
              sample:
                summary: The sample of HDU 1180
                value: { grid: ["**..T", "**.*.", "..|..", ".*.*.", "S...."], detail: moves }
              hint:
                summary: A hint in mid-game
                value: { grid: ["S|.|", "-T-.", ".|.."], rules: step-on, start: { row: 2, col: 3 }, start_time: 3, detail: moves }
              attempt:
                summary: Judge a player's moves
                value: { grid: ["S|T"], detail: cost, attempt: { moves: WWWR } }
              unreachable:
                summary: No route
                value: { grid: ["S*T"] }
      responses:
        "200":
          description: The answer, or its picture.
          headers:
            Server-Timing: { $ref: "#/components/headers/ServerTiming" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/LadderAnswer" }
              examples:
                wait:
                  value:
                    reachable: true
                    cost: 2
                    rules: wait
                    moves: WR
                    path:
                      - { row: 0, col: 0, time: 0, action: start }
                      - { row: 0, col: 0, time: 1, action: wait }
                      - { row: 0, col: 2, time: 2, action: cross }
                sample:
                  value: { reachable: true, cost: 7, rules: wait, moves: UURRRUU }
                hint:
                  value: { reachable: true, cost: 2, rules: step-on, moves: UL }
                attempt:
                  value: { reachable: true, cost: 2, rules: wait, attempt: { verdict: longer, cost: 4, row: 0, col: 2 } }
                unreachable:
                  value: { reachable: false, cost: null, rules: wait }
            image/svg+xml:
              schema: { type: string }
        4XX: { $ref: "#/components/responses/Refused" }
        5XX: { $ref: "#/components/responses/Failed" }

  /solve/ladder/batch:
    post:
      tags: [ladder]
      operationId: solveLadderBatch
      summary: Solve many ladder grids
      description: &batch >-
        A field beside `cases` holds for each case that does not give its own. A shared `grid` is read
        once, and its cases may not give `grid`, `rules`, `costs`, `terrain`, `turn`, `diagonal` or `corners`.
        What is wrong with one case is that case's `error`. Broken JSON, a fault in a shared field, a limit, overload and the deadline
        fail the whole request.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/LadderBatch" }
            examples:
              mixed:
                value: { cases: [{ grid: ["S.T"], detail: cost }, { grid: ["S.."] }] }
      responses:
        "200":
          description: One result for each case, in order.
          headers:
            Server-Timing: { $ref: "#/components/headers/ServerTiming" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/LadderResults" }
              examples:
                mixed:
                  value:
                    results:
                      - { reachable: true, cost: 2, rules: wait }
                      - error:
                          title: Unprocessable Entity
                          status: 422
                          detail: the grid has no T; it needs exactly one
                          code: invalid_grid
                          field: grid
        4XX: { $ref: "#/components/responses/Refused" }
        5XX: { $ref: "#/components/responses/Failed" }

  /solve/ladder/text:
    post:
      tags: [ladder]
      operationId: solveLadderFile
      summary: Solve a contest file, or one bare grid
      description: "`ROWS COLS` and that many rows, again and again, up to the end of the file or a line `0 0`."
      parameters:
        - { name: rules, in: query, schema: { $ref: "#/components/schemas/LadderRules" } }
        - $ref: "#/components/parameters/FileFormat"
        - $ref: "#/components/parameters/FileDetail"
        - $ref: "#/components/parameters/Case"
        - $ref: "#/components/parameters/Route"
        - $ref: "#/components/parameters/Window"
      requestBody:
        required: true
        content:
          text/plain:
            schema: { type: string }
            examples:
              file:
                value: "5 5\n**..T\n**.*.\n..|..\n.*.*.\nS....\n"
      responses:
        "200":
          description: &costs One cost a line, -1 for no route; or the results of a batch; or a picture.
          headers:
            Server-Timing: { $ref: "#/components/headers/ServerTiming" }
          content:
            text/plain:
              schema: { $ref: "#/components/schemas/Costs" }
              examples:
                file:
                  value: "7\n"
            application/json:
              schema: { $ref: "#/components/schemas/LadderResults" }
            image/svg+xml:
              schema: { type: string }
        4XX: { $ref: "#/components/responses/Refused" }
        5XX: { $ref: "#/components/responses/Failed" }

  /solve/turns:
    post:
      tags: [turns]
      operationId: solveTurns
      summary: Solve one turns grid
      parameters:
        - $ref: "#/components/parameters/SingleFormat"
        - $ref: "#/components/parameters/Route"
        - $ref: "#/components/parameters/Window"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/TurnsRequest" }
            examples:
              mirror:
                summary: Change two cells
                value: { grid: [CB, AA] }
              steer:
                summary: B turns left and C turns right
                value: { grid: [ABCB, CACC, BCBA], rules: steer, detail: cost }
              robot:
                summary: A table of your own
                value:
                  grid: ["...#", "#...", "...."]
                  costs: { ".": { straight: 1, left: 4, right: 4, back: 7 } }
                  start: { row: 0, col: 0, heading: right }
                  goal: { row: 2, col: 3 }
                  detail: moves
      responses:
        "200":
          description: The answer, or its picture.
          headers:
            Server-Timing: { $ref: "#/components/headers/ServerTiming" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/TurnsAnswer" }
              examples:
                mirror:
                  value:
                    reachable: true
                    cost: 2
                    rules: mirror
                    moves: DRR
                    changes:
                      - { row: 0, col: 0, from: C, to: B }
                      - { row: 1, col: 0, from: A, to: B }
                    path:
                      - { row: 0, col: 0, in: right, out: down, cost: 1 }
                      - { row: 1, col: 0, in: down, out: right, cost: 1 }
                      - { row: 1, col: 1, in: right, out: right, cost: 0 }
                steer:
                  value: { reachable: true, cost: 2, rules: steer }
                robot:
                  value: { reachable: true, cost: 11, rules: steer, moves: RRDDR }
            image/svg+xml:
              schema: { type: string }
        4XX: { $ref: "#/components/responses/Refused" }
        5XX: { $ref: "#/components/responses/Failed" }

  /solve/turns/batch:
    post:
      tags: [turns]
      operationId: solveTurnsBatch
      summary: Solve many turns grids
      description: *batch
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/TurnsBatch" }
            examples:
              two:
                value: { cases: [{ grid: [B], detail: cost }, { grid: [AA], rules: steer, detail: moves }] }
      responses:
        "200":
          description: One result for each case, in order.
          headers:
            Server-Timing: { $ref: "#/components/headers/ServerTiming" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/TurnsResults" }
              examples:
                two:
                  value:
                    results:
                      - { reachable: true, cost: 1, rules: mirror }
                      - { reachable: true, cost: 0, rules: steer, moves: RR }
        4XX: { $ref: "#/components/responses/Refused" }
        5XX: { $ref: "#/components/responses/Failed" }

  /solve/turns/text:
    post:
      tags: [turns]
      operationId: solveTurnsFile
      summary: Solve a contest file, or one bare grid
      description: The number of cases, which may be left out, then `ROWS COLS` and the rows of each.
      parameters:
        - { name: rules, in: query, schema: { $ref: "#/components/schemas/TurnsRules" } }
        - $ref: "#/components/parameters/FileFormat"
        - $ref: "#/components/parameters/FileDetail"
        - $ref: "#/components/parameters/Case"
        - $ref: "#/components/parameters/Route"
        - $ref: "#/components/parameters/Window"
      requestBody:
        required: true
        content:
          text/plain:
            schema: { type: string }
            examples:
              file:
                value: "1\n2 2\nCB\nAA\n"
      responses:
        "200":
          description: *costs
          headers:
            Server-Timing: { $ref: "#/components/headers/ServerTiming" }
          content:
            text/plain:
              schema: { $ref: "#/components/schemas/Costs" }
              examples:
                file:
                  value: "2\n"
            application/json:
              schema: { $ref: "#/components/schemas/TurnsResults" }
            image/svg+xml:
              schema: { type: string }
        4XX: { $ref: "#/components/responses/Refused" }
        5XX: { $ref: "#/components/responses/Failed" }

  /solve/map:
    post:
      tags: [map]
      operationId: solveMap
      summary: Find one route on a map
      parameters:
        - $ref: "#/components/parameters/SingleFormat"
        - $ref: "#/components/parameters/Route"
        - $ref: "#/components/parameters/Window"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/MapRequest" }
            examples:
              robot:
                summary: A robot that pays for water and for turns
                value:
                  grid: ["S..#", "~~..", "...E"]
                  terrain: { ".": 1, "~": 5, S: 1, E: 1 }
                  turn: 3
                  start: { mark: S, heading: right }
                  goal: { mark: E, heading: up }
                  detail: moves
              weights:
                summary: A grid of weights
                value:
                  grid: [[1, 20], [2, 3]]
                  start: { row: 0, col: 0 }
                  goal: { row: 1, col: 1 }
              diagonal:
                summary: Diagonal steps, as near as possible to a wall
                value:
                  grid: ["...", "...", ".##"]
                  diagonal: true
                  closest: true
                  start: { row: 0, col: 0 }
                  goal: { row: 2, col: 2 }
                  detail: cost
              door:
                summary: A door that is closed for four ticks in six
                value:
                  grid: ["....."]
                  closed: [{ row: 0, col: 2, until: 4, every: 6 }]
                  start: { row: 0, col: 0 }
                  goal: { row: 0, col: 4 }
                  detail: moves
              nearest:
                summary: The nearest of several goals
                value:
                  grid: ["T...S.T"]
                  terrain: { ".": 1, S: 1, T: 1 }
                  start: { mark: S }
                  goals: [{ mark: T }]
                  detail: cost
      responses:
        "200":
          description: The answer, or its picture.
          headers:
            Server-Timing: { $ref: "#/components/headers/ServerTiming" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/MapAnswer" }
              examples:
                robot:
                  value: { reachable: true, cost: 14, moves: RRDDR }
                weights:
                  value:
                    reachable: true
                    cost: 5
                    moves: DR
                    path:
                      - { row: 0, col: 0, in: down, out: down, cost: 0 }
                      - { row: 1, col: 0, in: down, out: right, cost: 2 }
                      - { row: 1, col: 1, in: right, cost: 3 }
                diagonal:
                  value: { reachable: false, cost: null, closest: { row: 1, col: 2, cost: 2.41421356237 } }
                door:
                  value: { reachable: true, cost: 6, moves: RWWRRR }
                nearest:
                  value: { reachable: true, cost: 2, goal: { row: 0, col: 6 } }
            image/svg+xml:
              schema: { type: string }
        4XX: { $ref: "#/components/responses/Refused" }
        5XX: { $ref: "#/components/responses/Failed" }

  /solve/map/batch:
    post:
      tags: [map]
      operationId: solveMapBatch
      summary: Find many routes, on one map or several
      description: *batch
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/MapBatch" }
            examples:
              shared:
                summary: Two questions on one map
                value:
                  grid: ["...", "#.#"]
                  turn: 1
                  detail: moves
                  start: { row: 0, col: 0 }
                  cases: [{ goal: { row: 0, col: 2 } }, { goal: { row: 1, col: 1 } }]
      responses:
        "200":
          description: One result for each case, in order.
          headers:
            Server-Timing: { $ref: "#/components/headers/ServerTiming" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/MapResults" }
              examples:
                shared:
                  value: { results: [{ reachable: true, cost: 2, moves: RR }, { reachable: true, cost: 3, moves: RD }] }
        4XX: { $ref: "#/components/responses/Refused" }
        5XX: { $ref: "#/components/responses/Failed" }

  /solve/map/matrix:
    post:
      tags: [map]
      operationId: solveMapMatrix
      summary: Find the cost from each start to each goal
      description: It searches from whichever list is shorter, so every cell to one goal takes one search.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/MatrixRequest" }
            examples:
              table:
                summary: From every floor cell to one goal
                value:
                  grid: [".#.", "..#"]
                  starts: [{ mark: "." }]
                  goals: [{ row: 1, col: 1 }]
      responses:
        "200":
          description: The costs.
          headers:
            Server-Timing: { $ref: "#/components/headers/ServerTiming" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/MatrixAnswer" }
              examples:
                table:
                  value: { costs: [[2], [null], [1], [0]] }
        4XX: { $ref: "#/components/responses/Refused" }
        5XX: { $ref: "#/components/responses/Failed" }

  /solve/map/reach:
    post:
      tags: [map]
      operationId: solveMapReach
      summary: Find a movement range, or a field of costs
      parameters:
        - $ref: "#/components/parameters/SingleFormat"
        - $ref: "#/components/parameters/Route"
        - $ref: "#/components/parameters/Window"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/ReachRequest" }
            examples:
              range:
                summary: Where a unit can go for 2
                value: { grid: ["1191", "1#11"], starts: [{ row: 0, col: 1 }], within: 2 }
      responses:
        "200":
          description: The costs, or a heat map.
          headers:
            Server-Timing: { $ref: "#/components/headers/ServerTiming" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/ReachAnswer" }
              examples:
                range:
                  value: { row: 0, col: 0, costs: [[1, 0], [2, null]] }
            image/svg+xml:
              schema: { type: string }
        4XX: { $ref: "#/components/responses/Refused" }
        5XX: { $ref: "#/components/responses/Failed" }

  /solve/map/fleet:
    post:
      tags: [map]
      operationId: solveMapFleet
      summary: Plan routes that never meet
      parameters:
        - $ref: "#/components/parameters/SingleFormat"
        - $ref: "#/components/parameters/Route"
        - $ref: "#/components/parameters/Window"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/FleetRequest" }
            examples:
              crossing:
                summary: One waits for the other
                value:
                  grid: ["#.#", "...", "#.#"]
                  detail: moves
                  walkers:
                    - { start: { row: 1, col: 0 }, goal: { row: 1, col: 2 } }
                    - { start: { row: 0, col: 1 }, goal: { row: 2, col: 1 } }
      responses:
        "200":
          description: A result for each walker, in order; or a picture that plays them all.
          headers:
            Server-Timing: { $ref: "#/components/headers/ServerTiming" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/FleetAnswer" }
              examples:
                crossing:
                  value:
                    results: [{ reachable: true, cost: 2, moves: RR }, { reachable: true, cost: 3, moves: WDD }]
                    total: 5
                    bound: 4
                    makespan: 3
            image/svg+xml:
              schema: { type: string }
        4XX: { $ref: "#/components/responses/Refused" }
        5XX: { $ref: "#/components/responses/Failed" }

  /read:
    post:
      tags: [service]
      operationId: readFile
      summary: Read a file of grids, and give one in a clean form
      description: It takes a contest file, a bare grid, CSV or a Moving AI map, and solves nothing. A map may have any symbols.
      parameters:
        - { name: puzzle, in: query, description: "By default, the one that most of the symbols belong to.", schema: { $ref: "#/components/schemas/Puzzle" } }
        - $ref: "#/components/parameters/Case"
        - { name: spaces, in: query, description: "For a map whose `terrain` lists a space.", schema: { type: string, enum: [cells] } }
      requestBody:
        required: true
        content:
          text/plain:
            schema: { type: string }
            examples:
              sheet:
                value: "10;2.50\n3;4\n"
      responses:
        "200":
          description: The grid, and how many the file has.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Reading" }
              examples:
                sheet:
                  value: { puzzle: map, cases: 1, grid: ["10,2.5", "3,4"] }
        4XX: { $ref: "#/components/responses/Refused" }
        5XX: { $ref: "#/components/responses/Failed" }

  /healthz:
    get:
      tags: [service]
      operationId: health
      summary: Is the process alive?
      responses:
        "200": { $ref: "#/components/responses/Text" }
        4XX: { $ref: "#/components/responses/Refused" }
  /readyz:
    get:
      tags: [service]
      operationId: readiness
      summary: Is it taking work?
      description: Fails from the moment shutdown begins, and never because of load.
      responses:
        "200": { $ref: "#/components/responses/Text" }
        "503": { $ref: "#/components/responses/Failed" }
        4XX: { $ref: "#/components/responses/Refused" }
  /metrics:
    get:
      tags: [service]
      operationId: metrics
      summary: Prometheus metrics
      responses:
        "200": { $ref: "#/components/responses/Text" }
        4XX: { $ref: "#/components/responses/Refused" }
  /openapi.yaml:
    get:
      tags: [service]
      operationId: description
      summary: This description
      responses:
        "200": { description: OpenAPI 3.1., content: { application/yaml: {} } }
        4XX: { $ref: "#/components/responses/Refused" }
  /docs:
    get:
      tags: [service]
      operationId: docs
      summary: This description, to browse and try
      responses:
        "200": { $ref: "#/components/responses/Page" }
        4XX: { $ref: "#/components/responses/Refused" }
  /:
    get:
      tags: [service]
      operationId: playground
      summary: The playground
      responses:
        "200": { $ref: "#/components/responses/Page" }
        4XX: { $ref: "#/components/responses/Refused" }

components:
  parameters:
    SingleFormat:
      name: format
      in: query
      schema: { type: string, enum: [json, svg], default: json }
    FileFormat:
      name: format
      in: query
      description: "`svg` needs a file with one grid, or `case`."
      schema: { type: string, enum: [text, json, svg], default: text }
    FileDetail:
      name: detail
      in: query
      description: Only with `format=json`.
      schema: { $ref: "#/components/schemas/Detail" }
    Case:
      name: case
      in: query
      description: Answer only this case of the file, counted from 1.
      schema: { type: integer, minimum: 1 }
    Route:
      name: route
      in: query
      description: With `format=svg`, `none` draws the grid without its solution or cost.
      schema: { type: string, enum: [cheapest, none] }
    Window:
      name: window
      in: query
      description: With `format=svg`, `ROW,COL,ROWS,COLS` draws only that part, in the detail that a grid of its size gets.
      schema: { type: string, pattern: "^[0-9]+(,[0-9]+){3}$" }

  headers:
    ServerTiming:
      description: Milliseconds spent waiting for a worker, and solving.
      required: true
      schema: { type: string, pattern: '^queue;dur=[0-9.]+, solve;dur=[0-9.]+$' }
    RequestId:
      description: Finds this request in the server's log.
      required: true
      schema: { type: string }

  responses:
    Text:
      description: Plain text.
      content:
        text/plain:
          schema: { type: string }
    Page:
      description: A page for a browser.
      content:
        text/html: {}
    Refused:
      description: |
        | Status | `code` | When |
        | --- | --- | --- |
        | 400 | `malformed_body` | not JSON, a wrong type, an unknown or repeated field, data after the value |
        | 404 | `not_found` | no such route |
        | 405 | `method_not_allowed` | `Allow` names the route's methods |
        | 408 | `slow_request` | the body did not arrive in time |
        | 413 | `too_large` | past a limit; `detail` gives the limit and its flag |
        | 415 | `unsupported_encoding` | a `Content-Encoding` other than identity; carries `Accept-Encoding` |
        | 422 | `invalid_field` | a missing field, or a value out of range, query parameters included |
        | 422 | `invalid_grid` | empty, ragged, an unknown cell, not exactly one S and one T, a broken file |
        | 499 | `cancelled` | the client closed its sending side in mid-upload, or during a solve that was not quick |
      headers:
        X-Request-Id: { $ref: "#/components/headers/RequestId" }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
    Failed:
      description: |
        | Status | `code` | When |
        | --- | --- | --- |
        | 500 | `internal` | a bug in the server |
        | 503 | `overloaded` | no room to queue, a stalled body while others need its memory, or shutting down; carries `Retry-After` |
        | 504 | `timeout` | the solve passed its deadline |
      headers:
        X-Request-Id: { $ref: "#/components/headers/RequestId" }
        Retry-After:
          description: Seconds to wait after a 503.
          schema: { type: integer }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }

  schemas:
    Grid:
      description: >-
        Rows as strings, one string with line breaks, or rows as arrays of one-character strings. White space
        around rows is ignored, and cells may be set apart by a space, tab, comma or semicolon.
      anyOf:
        - { type: array, minItems: 1, items: { type: string } }
        - { type: string, minLength: 1 }
        - { type: array, minItems: 1, items: { type: array, minItems: 1, items: { type: string, minLength: 1, maxLength: 1 } } }
    Detail:
      description: "`path` by default. `moves` leaves out `path`; `cost` leaves out `moves` and `changes` too."
      type: string
      enum: [path, moves, cost]
    Index: { type: integer, minimum: 0 }
    Heading: { type: string, enum: [up, down, left, right] }
    MapHeading:
      description: The last four need `diagonal`.
      type: string
      enum: [up, down, left, right, up-left, up-right, down-left, down-right]
    Price: { type: integer, minimum: 0, maximum: 1000000 }
    MapPrice: { type: number, format: double, minimum: 0, maximum: 1000000 }
    MapCost:
      description: >-
        Null if there is no route. A cost made of whole prices is exact, and is written as a whole number. Any other is
        the least to one part in 10⁹, with at most 12 significant digits.
      type: [number, "null"]
      format: double
      minimum: 0
    Cost:
      description: Null if there is no route.
      type: [integer, "null"]
      format: int64
      minimum: 0
    Costs: { type: string, pattern: '^(-?[0-9]+\n)*$' }
    Moves:
      description: A letter for each step or, on ladders, for each minute. `Q`, `E`, `Z` and `C` are diagonal, as they lie round S on a keyboard.
      type: string
      pattern: "^[UDLRQEZCW]*$"
    Cell:
      type: object
      required: [row, col]
      additionalProperties: false
      properties:
        row: { $ref: "#/components/schemas/Index" }
        col: { $ref: "#/components/schemas/Index" }
    Pass:
      type: object
      description: >-
        One pass through a cell, with all that is paid there. The last has no `out` if the goal has no heading.
      required: [row, col, in, cost]
      properties:
        row: { $ref: "#/components/schemas/Index" }
        col: { $ref: "#/components/schemas/Index" }
        time: { type: integer, format: int64, minimum: 0, description: "With a clock, the tick of entering. `cost` then includes any waiting." }
        in: { $ref: "#/components/schemas/MapHeading" }
        out: { $ref: "#/components/schemas/MapHeading" }
        cost: { type: number, format: double, minimum: 0 }

    Attempt:
      type: object
      description: >-
        Someone's own solution, to be judged: `changes` under the `mirror` rules, and otherwise `moves`.
      additionalProperties: false
      properties:
        moves: { type: string, pattern: "^[UDLRQEZCWudlrqezcw]*$" }
        changes: { type: array, items: { $ref: "#/components/schemas/AttemptedChange" } }
    AttemptedChange:
      type: object
      description: >-
        One that is outside the grid, or has a false `from`, makes the attempt illegal.
      required: [row, col, to]
      additionalProperties: false
      properties:
        row: { type: integer }
        col: { type: integer }
        from: { type: string, description: What the cell is. }
        to: { $ref: "#/components/schemas/CellType" }
    Judgement:
      type: object
      description: >-
        `cost` is that of all before any fault. `row` and `col` are the last cell that the walker stood on, or
        those of an illegal change. Only an illegal attempt has `index` (from 0).
        `detail` says how it is illegal, or where an unfinished beam ends.
      required: [verdict, cost]
      properties:
        verdict: { $ref: "#/components/schemas/Verdict" }
        cost: { type: number, format: double, minimum: 0 }
        row: { type: integer }
        col: { type: integer }
        index: { $ref: "#/components/schemas/Index" }
        detail: { type: string }
    Verdict: { type: string, enum: [optimal, longer, unfinished, illegal] }

    LadderRules:
      description: >-
        Under `wait`, the default, nobody stands on a ladder. Under `step-on` one that lies across the way is floor,
        and nobody waits.
      type: string
      enum: [wait, step-on]
    StartTime:
      description: The minute, or on a map the tick, of the first move; 0 by default. A ladder grid is still drawn as at minute 0.
      type: integer
      minimum: 0
      maximum: 1000000000
    LadderRequest:
      type: object
      description: >-
        Cells are `.` floor, `*` or `#` wall, `|` and `-` ladders as they lie at even minutes, and one `S` and one `T`.
        `start` and `goal` take the place of those two. Both must be floor, but under `step-on` the start may be a ladder.
      required: [grid]
      additionalProperties: false
      properties:
        grid: { $ref: "#/components/schemas/Grid" }
        rules: { $ref: "#/components/schemas/LadderRules" }
        start_time: { $ref: "#/components/schemas/StartTime" }
        start: { $ref: "#/components/schemas/Cell" }
        goal: { $ref: "#/components/schemas/Cell" }
        detail: { $ref: "#/components/schemas/Detail" }
        attempt: { $ref: "#/components/schemas/Attempt" }
    LadderCase:
      type: object
      description: >-
        A request in which a field that the batch shares may be left out.
      additionalProperties: false
      properties:
        grid: { $ref: "#/components/schemas/Grid" }
        rules: { $ref: "#/components/schemas/LadderRules" }
        start_time: { $ref: "#/components/schemas/StartTime" }
        start: { $ref: "#/components/schemas/Cell" }
        goal: { $ref: "#/components/schemas/Cell" }
        detail: { $ref: "#/components/schemas/Detail" }
        attempt: { $ref: "#/components/schemas/Attempt" }
    LadderBatch:
      type: object
      required: [cases]
      additionalProperties: false
      properties:
        cases: { type: array, items: { $ref: "#/components/schemas/LadderCase" } }
        grid: { $ref: "#/components/schemas/Grid" }
        rules: { $ref: "#/components/schemas/LadderRules" }
        start_time: { $ref: "#/components/schemas/StartTime" }
        start: { $ref: "#/components/schemas/Cell" }
        goal: { $ref: "#/components/schemas/Cell" }
        detail: { $ref: "#/components/schemas/Detail" }
        attempt: { $ref: "#/components/schemas/Attempt" }
    LadderAnswer:
      type: object
      required: [reachable, cost, rules]
      properties:
        reachable: { type: boolean }
        cost: { $ref: "#/components/schemas/Cost" }
        rules: { $ref: "#/components/schemas/LadderRules" }
        moves: { $ref: "#/components/schemas/Moves" }
        path: { type: array, items: { $ref: "#/components/schemas/Minute" } }
        attempt: { $ref: "#/components/schemas/Judgement" }
    LadderResult:
      type: object
      description: >-
        Either the fields of an answer, or `error` alone.
      properties:
        error: { $ref: "#/components/schemas/Problem" }
        reachable: { type: boolean }
        cost: { $ref: "#/components/schemas/Cost" }
        rules: { $ref: "#/components/schemas/LadderRules" }
        moves: { $ref: "#/components/schemas/Moves" }
        path: { type: array, items: { $ref: "#/components/schemas/Minute" } }
        attempt: { $ref: "#/components/schemas/Judgement" }
    LadderResults:
      type: object
      required: [results]
      properties:
        results: { type: array, items: { $ref: "#/components/schemas/LadderResult" } }
    Minute:
      type: object
      description: >-
        A path has the start, and then one of these for each minute.
      required: [row, col, time, action]
      properties:
        row: { $ref: "#/components/schemas/Index" }
        col: { $ref: "#/components/schemas/Index" }
        time: { $ref: "#/components/schemas/Index" }
        action: { $ref: "#/components/schemas/Action" }
    Action: { type: string, enum: [start, walk, cross, wait] }

    TurnsRules:
      description: >-
        Under `mirror`, B and C are mirrors and a cost is a changed cell. Under `steer`, B turns left and C
        turns right for free, and other moves cost 1. The default is `mirror`, or `steer` if `costs` is given.
      type: string
      enum: [mirror, steer]
    TurnsRequest:
      type: object
      description: >-
        Cells are `A`, `B`, `C` and `#` wall; under `mirror` also the fixed cells `.`, `\` and `/`; with `costs`, its symbols.
        By default the route enters the top-left cell heading right, and leaves the bottom-right cell heading right.
      required: [grid]
      additionalProperties: false
      properties:
        grid: { $ref: "#/components/schemas/Grid" }
        rules: { $ref: "#/components/schemas/TurnsRules" }
        costs: { $ref: "#/components/schemas/CostTable" }
        start: { $ref: "#/components/schemas/TurnsEnd" }
        goal: { $ref: "#/components/schemas/TurnsEnd" }
        detail: { $ref: "#/components/schemas/Detail" }
        attempt: { $ref: "#/components/schemas/Attempt" }
    TurnsCase:
      type: object
      description: >-
        A request in which a field that the batch shares may be left out.
      additionalProperties: false
      properties:
        grid: { $ref: "#/components/schemas/Grid" }
        rules: { $ref: "#/components/schemas/TurnsRules" }
        costs: { $ref: "#/components/schemas/CostTable" }
        start: { $ref: "#/components/schemas/TurnsEnd" }
        goal: { $ref: "#/components/schemas/TurnsEnd" }
        detail: { $ref: "#/components/schemas/Detail" }
        attempt: { $ref: "#/components/schemas/Attempt" }
    TurnsBatch:
      type: object
      required: [cases]
      additionalProperties: false
      properties:
        cases: { type: array, items: { $ref: "#/components/schemas/TurnsCase" } }
        grid: { $ref: "#/components/schemas/Grid" }
        rules: { $ref: "#/components/schemas/TurnsRules" }
        costs: { $ref: "#/components/schemas/CostTable" }
        start: { $ref: "#/components/schemas/TurnsEnd" }
        goal: { $ref: "#/components/schemas/TurnsEnd" }
        detail: { $ref: "#/components/schemas/Detail" }
        attempt: { $ref: "#/components/schemas/Attempt" }
    TurnsAnswer:
      type: object
      required: [reachable, cost, rules]
      properties:
        reachable: { type: boolean }
        cost: { $ref: "#/components/schemas/Cost" }
        rules: { $ref: "#/components/schemas/TurnsRules" }
        moves: { $ref: "#/components/schemas/Moves" }
        changes: { type: array, items: { $ref: "#/components/schemas/Change" } }
        path: { type: array, items: { $ref: "#/components/schemas/Pass" } }
        attempt: { $ref: "#/components/schemas/Judgement" }
    TurnsResult:
      type: object
      description: >-
        Either the fields of an answer, or `error` alone.
      properties:
        error: { $ref: "#/components/schemas/Problem" }
        reachable: { type: boolean }
        cost: { $ref: "#/components/schemas/Cost" }
        rules: { $ref: "#/components/schemas/TurnsRules" }
        moves: { $ref: "#/components/schemas/Moves" }
        changes: { type: array, items: { $ref: "#/components/schemas/Change" } }
        path: { type: array, items: { $ref: "#/components/schemas/Pass" } }
        attempt: { $ref: "#/components/schemas/Judgement" }
    TurnsResults:
      type: object
      required: [results]
      properties:
        results: { type: array, items: { $ref: "#/components/schemas/TurnsResult" } }
    TurnsEnd:
      type: object
      description: >-
        The heading is the one on entering the start, or on leaving the goal. Without it, the start takes the best one, and
        the route ends on entering the goal. Under `mirror` both need a heading that crosses the grid's border.
      required: [row, col]
      additionalProperties: false
      properties:
        row: { $ref: "#/components/schemas/Index" }
        col: { $ref: "#/components/schemas/Index" }
        heading: { $ref: "#/components/schemas/Heading" }
    CostTable:
      description: >-
        The price of leaving each kind of cell. A symbol is one printable ASCII character other than space, comma and
        semicolon, and its letter case counts. `#` is a wall unless it is listed.
      type: object
      propertyNames: { pattern: "^[!-+\\--:<-~]$" }
      additionalProperties: { $ref: "#/components/schemas/MovePrices" }
    MovePrices:
      type: object
      description: >-
        Each covers the turn and the step. A move left out is forbidden, so `{}` is a wall.
      additionalProperties: false
      properties:
        straight: { $ref: "#/components/schemas/Price" }
        left: { $ref: "#/components/schemas/Price" }
        right: { $ref: "#/components/schemas/Price" }
        back: { $ref: "#/components/schemas/Price" }
    Change:
      type: object
      description: >-
        Only under `mirror`. There are `cost` of them, on different cells, and with them made a beam follows `path`.
      required: [row, col, from, to]
      properties:
        row: { $ref: "#/components/schemas/Index" }
        col: { $ref: "#/components/schemas/Index" }
        from: { $ref: "#/components/schemas/CellType" }
        to: { $ref: "#/components/schemas/CellType" }
    CellType: { type: string, enum: [A, B, C] }

    MapRequest:
      type: object
      description: >-
        A route pays to enter each cell that it steps into, to turn, and to leave each cell that it steps out of.
        It needs either `goal` or `goals`, and with `goals` goes to the nearest. With `start_time`, `closed`, `others` or
        `stay` it has a clock: prices are ticks, which must be whole, `W` waits one, and the cheapest route is the earliest.
      required: [grid, start]
      additionalProperties: false
      properties:
        grid: { $ref: "#/components/schemas/MapGrid" }
        terrain: { $ref: "#/components/schemas/Terrain" }
        turn: { $ref: "#/components/schemas/Turn" }
        diagonal: { $ref: "#/components/schemas/Diagonal" }
        corners: { $ref: "#/components/schemas/Corners" }
        start: { $ref: "#/components/schemas/MapEnd" }
        goal: { $ref: "#/components/schemas/MapEnd" }
        goals: { $ref: "#/components/schemas/MapEnds" }
        closest: { $ref: "#/components/schemas/WantsClosest" }
        start_time: { $ref: "#/components/schemas/StartTime" }
        closed: { $ref: "#/components/schemas/Closed" }
        others: { $ref: "#/components/schemas/Others" }
        stay: { $ref: "#/components/schemas/Stay" }
        detail: { $ref: "#/components/schemas/Detail" }
        attempt: { $ref: "#/components/schemas/Attempt" }
    MapCase:
      type: object
      description: >-
        A request in which a field that the batch shares may be left out.
      additionalProperties: false
      properties:
        grid: { $ref: "#/components/schemas/MapGrid" }
        terrain: { $ref: "#/components/schemas/Terrain" }
        turn: { $ref: "#/components/schemas/Turn" }
        diagonal: { $ref: "#/components/schemas/Diagonal" }
        corners: { $ref: "#/components/schemas/Corners" }
        start: { $ref: "#/components/schemas/MapEnd" }
        goal: { $ref: "#/components/schemas/MapEnd" }
        goals: { $ref: "#/components/schemas/MapEnds" }
        closest: { $ref: "#/components/schemas/WantsClosest" }
        start_time: { $ref: "#/components/schemas/StartTime" }
        closed: { $ref: "#/components/schemas/Closed" }
        others: { $ref: "#/components/schemas/Others" }
        stay: { $ref: "#/components/schemas/Stay" }
        detail: { $ref: "#/components/schemas/Detail" }
        attempt: { $ref: "#/components/schemas/Attempt" }
    MapBatch:
      type: object
      required: [cases]
      additionalProperties: false
      properties:
        cases: { type: array, items: { $ref: "#/components/schemas/MapCase" } }
        grid: { $ref: "#/components/schemas/MapGrid" }
        terrain: { $ref: "#/components/schemas/Terrain" }
        turn: { $ref: "#/components/schemas/Turn" }
        diagonal: { $ref: "#/components/schemas/Diagonal" }
        corners: { $ref: "#/components/schemas/Corners" }
        start: { $ref: "#/components/schemas/MapEnd" }
        goal: { $ref: "#/components/schemas/MapEnd" }
        goals: { $ref: "#/components/schemas/MapEnds" }
        closest: { $ref: "#/components/schemas/WantsClosest" }
        start_time: { $ref: "#/components/schemas/StartTime" }
        closed: { $ref: "#/components/schemas/Closed" }
        others: { $ref: "#/components/schemas/Others" }
        stay: { $ref: "#/components/schemas/Stay" }
        detail: { $ref: "#/components/schemas/Detail" }
        attempt: { $ref: "#/components/schemas/Attempt" }
    MapAnswer:
      type: object
      required: [reachable, cost]
      properties:
        reachable: { type: boolean }
        cost: { $ref: "#/components/schemas/MapCost" }
        goal: { $ref: "#/components/schemas/Place" }
        closest: { $ref: "#/components/schemas/Closest" }
        moves: { $ref: "#/components/schemas/Moves" }
        path: { type: array, items: { $ref: "#/components/schemas/Pass" } }
        attempt: { $ref: "#/components/schemas/Judgement" }
    MapResult:
      type: object
      description: >-
        Either the fields of an answer, or `error` alone.
      properties:
        error: { $ref: "#/components/schemas/Problem" }
        reachable: { type: boolean }
        cost: { $ref: "#/components/schemas/MapCost" }
        goal: { $ref: "#/components/schemas/Place" }
        closest: { $ref: "#/components/schemas/Closest" }
        moves: { $ref: "#/components/schemas/Moves" }
        path: { type: array, items: { $ref: "#/components/schemas/Pass" } }
        attempt: { $ref: "#/components/schemas/Judgement" }
    MapResults:
      type: object
      required: [results]
      properties:
        results: { type: array, items: { $ref: "#/components/schemas/MapResult" } }
    MatrixRequest:
      type: object
      required: [grid, starts, goals]
      additionalProperties: false
      properties:
        grid: { $ref: "#/components/schemas/MapGrid" }
        terrain: { $ref: "#/components/schemas/Terrain" }
        turn: { $ref: "#/components/schemas/Turn" }
        diagonal: { $ref: "#/components/schemas/Diagonal" }
        corners: { $ref: "#/components/schemas/Corners" }
        starts: { $ref: "#/components/schemas/MapEnds" }
        goals: { $ref: "#/components/schemas/MapEnds" }
    MatrixAnswer:
      type: object
      description: >-
        A row for each start, with an entry for each goal.
      required: [costs]
      properties:
        costs: { type: array, items: { type: array, items: { $ref: "#/components/schemas/MapCost" } } }
    ReachRequest:
      type: object
      description: >-
        With `starts`, each cell's least cost from any of them. With `goals`, its least cost to any. One of the two is required.
      required: [grid]
      additionalProperties: false
      properties:
        grid: { $ref: "#/components/schemas/MapGrid" }
        terrain: { $ref: "#/components/schemas/Terrain" }
        turn: { $ref: "#/components/schemas/Turn" }
        diagonal: { $ref: "#/components/schemas/Diagonal" }
        corners: { $ref: "#/components/schemas/Corners" }
        starts: { $ref: "#/components/schemas/MapEnds" }
        goals: { $ref: "#/components/schemas/MapEnds" }
        within: { type: number, format: double, minimum: 0, description: Dearer cells are left out. }
    ReachAnswer:
      type: object
      description: >-
        `costs` is the smallest rectangle that holds every cell with a cost, and `row` and `col` are its top left corner.
      required: [row, col, costs]
      properties:
        row: { $ref: "#/components/schemas/Index" }
        col: { $ref: "#/components/schemas/Index" }
        costs: { type: array, items: { type: array, items: { $ref: "#/components/schemas/MapCost" } } }
    FleetRequest:
      type: object
      description: >-
        The walkers keep the rules of a clock, and each stays on its goal. No two may have one start cell, or one goal cell.
      required: [grid, walkers]
      additionalProperties: false
      properties:
        grid: { $ref: "#/components/schemas/MapGrid" }
        terrain: { $ref: "#/components/schemas/Terrain" }
        turn: { $ref: "#/components/schemas/Turn" }
        diagonal: { $ref: "#/components/schemas/Diagonal" }
        corners: { $ref: "#/components/schemas/Corners" }
        walkers: { type: array, items: { $ref: "#/components/schemas/Walker" } }
        start_time: { $ref: "#/components/schemas/StartTime" }
        closed: { $ref: "#/components/schemas/Closed" }
        others: { $ref: "#/components/schemas/Others" }
        detail: { $ref: "#/components/schemas/Detail" }
    Walker:
      type: object
      required: [start, goal]
      additionalProperties: false
      properties:
        start: { $ref: "#/components/schemas/MapEnd" }
        goal: { $ref: "#/components/schemas/MapEnd" }
    FleetAnswer:
      type: object
      description: >-
        A walker for which no route was found stands on its start, and the rest keep clear of it. The three numbers leave it out.
      required: [results, total, bound, makespan]
      properties:
        results: { type: array, items: { $ref: "#/components/schemas/MapAnswer" } }
        total: { type: integer, format: int64, description: The sum of the costs. }
        bound: { type: integer, format: int64, description: "What the same walkers would cost, each without the rest of the fleet." }
        makespan: { type: integer, format: int64, description: The largest cost. }
    Tick: { type: integer, minimum: 0, maximum: 1000000000 }
    Closed: { type: array, items: { $ref: "#/components/schemas/Closure" } }
    Closure:
      type: object
      description: >-
        A cell, or all that have a mark, closed from the tick `from` (0) up to but not including `until` (for ever). With
        `every`, which needs `until` and is more than `until - from`, it closes again that many ticks later, and so on.
      additionalProperties: false
      properties:
        row: { $ref: "#/components/schemas/Index" }
        col: { $ref: "#/components/schemas/Index" }
        mark: { $ref: "#/components/schemas/Symbol" }
        from: { $ref: "#/components/schemas/Tick" }
        until: { $ref: "#/components/schemas/Tick" }
        every: { $ref: "#/components/schemas/Tick" }
    Others: { type: array, items: { $ref: "#/components/schemas/Other" } }
    Other:
      type: object
      description: >-
        A walker that pays this map's prices. It stands on its start until its `start_time` (0), and on its last cell for
        ever. With `repeat`, its moves must end where they began, and go round for ever.
      required: [start, moves]
      additionalProperties: false
      properties:
        start: { $ref: "#/components/schemas/MapEnd" }
        moves: { type: string, pattern: "^[UDLRQEZCWudlrqezcw]*$" }
        start_time: { $ref: "#/components/schemas/Tick" }
        repeat: { type: boolean }
    Stay:
      description: The walker then stands on its goal for ever, so that must stay free.
      type: boolean
    Diagonal:
      description: A diagonal step pays this many times the prices of leaving and entering. `true` is √2.
      anyOf:
        - { type: boolean }
        - { type: number, format: double, minimum: 1, maximum: 2 }
    Corners:
      description: How many of the two cells beside a diagonal step may be walls. `avoid`, the default, is none; `cut` one; `squeeze` both.
      type: string
      enum: [avoid, cut, squeeze]
    WantsClosest:
      description: If no route reaches `goal`, which may then be on a wall, the answer has `closest`.
      type: boolean
    Closest:
      type: object
      description: >-
        The route to the reachable cell that is nearest the goal in a straight line. Ties go to the cheaper cell, and then
        to the first in reading order.
      required: [row, col, cost]
      properties:
        row: { $ref: "#/components/schemas/Index" }
        col: { $ref: "#/components/schemas/Index" }
        cost: { type: number, format: double, minimum: 0 }
        moves: { $ref: "#/components/schemas/Moves" }
        path: { type: array, items: { $ref: "#/components/schemas/Pass" } }
    MapGrid:
      description: >-
        As any grid, but a cell may also be a number, or `null` or `inf` for a wall, and one string may be a whole Moving AI
        `.map` file. A row with no separator is one cell a character. Text that could be two grids is refused.
      anyOf:
        - { type: array, minItems: 1, items: { type: string } }
        - { type: string, minLength: 1 }
        - { type: array, minItems: 1, items: { type: array, minItems: 1, items: { $ref: "#/components/schemas/MapCell" } } }
    MapCell:
      anyOf:
        - $ref: "#/components/schemas/Symbol"
        - { type: [number, "null"], format: double }
    Symbol:
      description: One printable ASCII character other than comma and semicolon, or a number.
      anyOf:
        - { type: string, pattern: "^([ -+\\--:<-~]|-?[0-9]+(\\.[0-9]+)?)$" }
        - { type: number, format: double }
    Terrain:
      description: >-
        The ground of each symbol in the grid, and under `other` that of the rest; `#` is a wall unless it is listed.
        Listing `" "` makes spaces cells. Without `terrain`, `.` costs 1, `#` is a wall, and a number above 0 costs itself.
      type: object
      propertyNames: { pattern: "^([ -+\\--:<-~]|-?[0-9]+(\\.[0-9]+)?|other)$" }
      additionalProperties: { $ref: "#/components/schemas/Ground" }
    Ground:
      description: The price to enter, a wall, or prices to enter and to leave. Under `other`, `value` has a number cost itself.
      anyOf:
        - $ref: "#/components/schemas/MapPrice"
        - { type: string, enum: [wall, value] }
        - $ref: "#/components/schemas/Tolls"
    Tolls:
      type: object
      description: >-
        One that is left out is 0.
      additionalProperties: false
      minProperties: 1
      properties:
        enter: { $ref: "#/components/schemas/Toll" }
        leave: { $ref: "#/components/schemas/Toll" }
    Toll:
      anyOf:
        - $ref: "#/components/schemas/MapPrice"
        - $ref: "#/components/schemas/HeadingPrices"
    HeadingPrices:
      type: object
      description: >-
        By the heading of travel. One that is left out is forbidden, as the diagonal ones are.
      additionalProperties: false
      properties:
        up: { $ref: "#/components/schemas/MapPrice" }
        down: { $ref: "#/components/schemas/MapPrice" }
        left: { $ref: "#/components/schemas/MapPrice" }
        right: { $ref: "#/components/schemas/MapPrice" }
    Turn:
      description: The price of a quarter turn, with twice that to go back, or, without `diagonal`, each price by itself. 0 by default.
      anyOf:
        - $ref: "#/components/schemas/MapPrice"
        - $ref: "#/components/schemas/TurnPrices"
    TurnPrices:
      type: object
      description: >-
        One that is left out is forbidden.
      additionalProperties: false
      properties:
        left: { $ref: "#/components/schemas/MapPrice" }
        right: { $ref: "#/components/schemas/MapPrice" }
        back: { $ref: "#/components/schemas/MapPrice" }
    MapEnd:
      type: object
      description: >-
        Either `row` and `col`, or `mark`. The heading is the way that the walker faces as it starts, or once it has
        stopped; without one, the best. In `start` and `goal`, a mark must be on exactly one cell.
      additionalProperties: false
      properties:
        row: { $ref: "#/components/schemas/Index" }
        col: { $ref: "#/components/schemas/Index" }
        mark: { $ref: "#/components/schemas/Symbol" }
        heading: { $ref: "#/components/schemas/MapHeading" }
    MapEnds:
      description: A mark stands for all its cells, in reading order. An end on a wall is only unreachable.
      type: array
      minItems: 1
      items: { $ref: "#/components/schemas/MapEnd" }
    Place:
      type: object
      description: >-
        The one of `goals` that the route goes to.
      required: [row, col]
      properties:
        row: { $ref: "#/components/schemas/Index" }
        col: { $ref: "#/components/schemas/Index" }

    Puzzle: { type: string, enum: [ladder, turns, map] }
    Reading:
      type: object
      description: >-
        `grid` has a character for each cell or, if any symbol is longer, commas between them. A bad case of a file that has
        several gives `error` in its place. `terrain` has the prices that a map's header gives.
      required: [puzzle, cases]
      properties:
        puzzle: { $ref: "#/components/schemas/Puzzle" }
        cases: { type: integer }
        grid: { type: array, items: { type: string } }
        terrain: { $ref: "#/components/schemas/Terrain" }
        error: { $ref: "#/components/schemas/Problem" }

    Problem:
      type: object
      description: >-
        An error, as in RFC 9457.
      required: [title, status, detail, code]
      properties:
        title: { type: string }
        status: { type: integer }
        detail: { type: string, description: What to change. }
        code: { $ref: "#/components/schemas/ProblemCode" }
        field: { type: string, description: 'The field or query parameter at fault, such as `goals[2].row` or `costs["."].left`.' }
        row: { $ref: "#/components/schemas/Index" }
        col: { $ref: "#/components/schemas/Index" }
        line: { type: integer, minimum: 1, description: "The line of a contest file, from 1." }
    ProblemCode:
      type: string
      enum:
        [malformed_body, not_found, method_not_allowed, slow_request, too_large, unsupported_encoding,
         invalid_field, invalid_grid, cancelled, internal, overloaded, timeout]
