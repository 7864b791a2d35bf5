openapi: 3.1.0
info:
  title: gridsolve
  version: "1.0"
  summary: Exact cheapest routes through grids with flipping ladders, mirrors and turn costs.
  description: |
    Rows and columns count from 0 at the top left. The route alone decides how a body is read, so
    `Content-Type` does not matter. Field names, and the values of `rules`, `detail` and `heading`,
    may be in any letter case, and an optional field may be `null`.

    No route is an answer, not an error. Routes can tie, so only `cost` is unique, but the same
    request always gives the same bytes. A query parameter that a route does not take is a 422.
servers:
  - url: /
tags:
  - name: ladder
    description: Walk from S to T past ladders that flip every minute.
  - name: turns
    description: Cross a grid in which turns, or changes of mirror, have a price.
  - name: service
    description: Probes, metrics and pages.

paths:
  /solve/ladder:
    post:
      tags: [ladder]
      operationId: solveLadder
      summary: Solve one ladder grid
      parameters:
        - $ref: "#/components/parameters/SingleFormat"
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
        What is wrong with one case is that case's `error`. Broken JSON, a limit, overload and the
        deadline fail the whole request.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [cases]
              additionalProperties: false
              properties:
                cases: { type: array, items: { $ref: "#/components/schemas/LadderRequest" } }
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
        - { name: rules, in: query, schema: { type: string, enum: [wait, step-on], default: wait } }
        - $ref: "#/components/parameters/FileFormat"
      requestBody:
        required: true
        content:
          text/plain:
            schema: { type: string }
            examples:
              file:
                value: "1 3\nS|T\n1 3\nS*T\n"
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
                  value: "2\n-1\n"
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
                summary: A robot with turn penalties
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
            schema:
              type: object
              required: [cases]
              additionalProperties: false
              properties:
                cases: { type: array, items: { $ref: "#/components/schemas/TurnsRequest" } }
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
        - { name: rules, in: query, schema: { type: string, enum: [mirror, steer], default: mirror } }
        - $ref: "#/components/parameters/FileFormat"
      requestBody:
        required: true
        content:
          text/plain:
            schema: { type: string }
            examples:
              file:
                value: "2\n3 4\nABCB\nCACC\nBCBA\n2 2\nCB\nAA\n"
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
                  value: "0\n2\n"
            application/json:
              schema: { $ref: "#/components/schemas/TurnsResults" }
            image/svg+xml:
              schema: { type: string }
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
      description: "`svg` needs a file with exactly one grid."
      schema: { type: string, enum: [text, json, svg], default: text }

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
        | 415 | `unsupported_encoding` | a `Content-Encoding` other than identity |
        | 422 | `invalid_field` | a missing field, or a value out of range, query parameters included |
        | 422 | `invalid_grid` | empty, ragged, an unknown cell, not exactly one S and one T, a broken file |
        | 499 | `cancelled` | the client closed its sending side before the answer, which counts as leaving |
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
        | 503 | `overloaded` | no room to queue, or shutting down; carries `Retry-After` |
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
        Rows as strings, one string with line breaks, or rows as arrays of one-character strings.
        White space around rows is ignored, and cells may be set apart by one space, tab, comma or semicolon.
      anyOf:
        - { type: array, items: { type: string } }
        - { type: string }
        - { type: array, items: { type: array, items: { type: string, minLength: 1, maxLength: 1 } } }
    Detail:
      description: "`moves` leaves out `path`; `cost` leaves out `moves` and `changes` too."
      type: [string, "null"]
      enum: [path, moves, cost, null]
      default: path
    Index: { type: integer, minimum: 0 }
    Heading: { type: string, enum: [up, down, left, right] }
    Cost:
      description: Null if there is no route.
      type: [integer, "null"]
      format: int64
      minimum: 0
    Costs: { type: string, pattern: '^(-?[0-9]+\n)*$' }

    LadderRequest:
      type: object
      description: >-
        Cells are `.` floor, `*` or `#` wall, `|` and `-` ladders as they lie at even minutes, and one `S` and one `T`.
      required: [grid]
      additionalProperties: false
      properties:
        grid: { $ref: "#/components/schemas/Grid" }
        rules:
          description: Under `wait` nobody stands on a ladder. Under `step-on` one that lies across the way is floor, and nobody waits.
          type: [string, "null"]
          enum: [wait, step-on, null]
          default: wait
        detail: { $ref: "#/components/schemas/Detail" }
        start_time:
          description: The minute of the first move. The grid is still drawn as at minute 0.
          type: [integer, "null"]
          minimum: 0
          maximum: 1000000000
          default: 0
        start: { $ref: "#/components/schemas/LadderEnd" }
        goal: { $ref: "#/components/schemas/LadderEnd" }
    LadderEnd:
      description: Takes the place of `S` or `T`. It must be floor, but under `step-on` the start may be a ladder.
      type: [object, "null"]
      required: [row, col]
      additionalProperties: false
      properties:
        row: { $ref: "#/components/schemas/Index" }
        col: { $ref: "#/components/schemas/Index" }
    LadderAnswer:
      type: object
      required: [reachable, cost, rules]
      additionalProperties: false
      properties:
        reachable: { type: boolean }
        cost: { $ref: "#/components/schemas/Cost" }
        rules: { type: string, enum: [wait, step-on] }
        moves: { type: string, pattern: "^[UDLRW]*$", description: A letter for each minute. }
        path:
          type: array
          description: The start, and then an entry for each minute.
          items:
            type: object
            required: [row, col, time, action]
            additionalProperties: false
            properties:
              row: { $ref: "#/components/schemas/Index" }
              col: { $ref: "#/components/schemas/Index" }
              time: { $ref: "#/components/schemas/Index" }
              action: { type: string, enum: [start, walk, cross, wait] }
    LadderResults:
      type: object
      required: [results]
      additionalProperties: false
      properties:
        results:
          type: array
          items:
            oneOf:
              - $ref: "#/components/schemas/LadderAnswer"
              - $ref: "#/components/schemas/FailedCase"

    TurnsRequest:
      type: object
      description: >-
        Cells are `A`, `B`, `C` and `#` wall; under `mirror` also the fixed cells `.`, `\` and `/`; with `costs`, its symbols.
        By default the route enters the top-left cell heading right, and leaves the bottom-right cell heading right.
      required: [grid]
      additionalProperties: false
      properties:
        grid: { $ref: "#/components/schemas/Grid" }
        rules:
          description: >-
            Under `mirror`, B and C are mirrors and a cost is a changed cell. Under `steer`, B turns left and C
            turns right for free, and other moves cost 1. The default is `mirror`, or `steer` if `costs` is given.
          type: [string, "null"]
          enum: [mirror, steer, null]
        detail: { $ref: "#/components/schemas/Detail" }
        start: { $ref: "#/components/schemas/TurnsEnd" }
        goal: { $ref: "#/components/schemas/TurnsEnd" }
        costs:
          description: >-
            The price of leaving each kind of cell. A symbol is one printable ASCII character other than space, comma and
            semicolon, and its letter case counts. A move left out is forbidden. `#` is a wall unless it is listed.
          type: [object, "null"]
          additionalProperties:
            type: [object, "null"]
            additionalProperties: false
            properties:
              straight: { $ref: "#/components/schemas/Price" }
              left: { $ref: "#/components/schemas/Price" }
              right: { $ref: "#/components/schemas/Price" }
              back: { $ref: "#/components/schemas/Price" }
    Price:
      description: For the turn and the step together.
      type: [integer, "null"]
      minimum: 0
      maximum: 1000000
    TurnsEnd:
      description: >-
        The heading is the one on entering the start, or on leaving the goal. Without it, the start takes the best one, and
        the route ends on entering the goal. Under `mirror` both need a heading that crosses the grid's border.
      type: [object, "null"]
      required: [row, col]
      additionalProperties: false
      properties:
        row: { $ref: "#/components/schemas/Index" }
        col: { $ref: "#/components/schemas/Index" }
        heading: { type: [string, "null"], enum: [up, down, left, right, null] }
    TurnsAnswer:
      type: object
      required: [reachable, cost, rules]
      additionalProperties: false
      properties:
        reachable: { type: boolean }
        cost: { $ref: "#/components/schemas/Cost" }
        rules: { type: string, enum: [mirror, steer] }
        moves: { type: string, pattern: "^[UDLR]*$", description: The first letter of each `out`. }
        changes:
          type: array
          description: Only under `mirror`. There are `cost` of them, on different cells, and with them made a beam follows `path`.
          items:
            type: object
            required: [row, col, from, to]
            additionalProperties: false
            properties:
              row: { $ref: "#/components/schemas/Index" }
              col: { $ref: "#/components/schemas/Index" }
              from: { type: string, enum: [A, B, C] }
              to: { type: string, enum: [A, B, C] }
        path:
          type: array
          description: An entry for each pass through a cell. The last has no `out` if the goal has no heading.
          items:
            type: object
            required: [row, col, in, cost]
            additionalProperties: false
            properties:
              row: { $ref: "#/components/schemas/Index" }
              col: { $ref: "#/components/schemas/Index" }
              in: { $ref: "#/components/schemas/Heading" }
              out: { $ref: "#/components/schemas/Heading" }
              cost: { type: integer, minimum: 0, maximum: 1000000 }
    TurnsResults:
      type: object
      required: [results]
      additionalProperties: false
      properties:
        results:
          type: array
          items:
            oneOf:
              - $ref: "#/components/schemas/TurnsAnswer"
              - $ref: "#/components/schemas/FailedCase"

    FailedCase:
      type: object
      required: [error]
      additionalProperties: false
      properties:
        error: { $ref: "#/components/schemas/Problem" }
    Problem:
      type: object
      description: An error, as in RFC 9457.
      required: [title, status, detail, code]
      additionalProperties: false
      properties:
        title: { type: string }
        status: { type: integer }
        detail: { type: string, description: What to change. }
        code:
          type: string
          enum:
            [malformed_body, not_found, method_not_allowed, slow_request, too_large, unsupported_encoding,
             invalid_field, invalid_grid, cancelled, internal, overloaded, timeout]
        field: { type: string, description: "The field or query parameter at fault, such as `start.row`." }
        row: { $ref: "#/components/schemas/Index" }
        col: { $ref: "#/components/schemas/Index" }
        line: { type: integer, minimum: 1, description: "The line of a contest file, from 1." }
