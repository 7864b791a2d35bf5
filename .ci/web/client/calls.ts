// The plainest call to each route, through a client generated from openapi.yaml.
// deploy/client_test.go generates it, compiles this under --strict, and runs it.

import createClient from "openapi-fetch";
import type { paths } from "./generated/schema.js";

declare const process: { argv: string[] };

const baseUrl = process.argv[2];
// The second type argument picks the JSON answer of a route that can also draw, and its errors.
const json = createClient<paths, "application/json" | "application/problem+json">({ baseUrl });
const text = createClient<paths>({ baseUrl });
const asFile = { parseAs: "text", bodySerializer: (body: string) => body, headers: { "Content-Type": "text/plain" } } as const;

function expect<T>(route: string, got: T, want: T): void {
  if (got !== want) throw new Error(`${route} gives ${String(got)}, and not ${String(want)}`);
  console.log(route);
}

const ends = { start: { row: 0, col: 0 }, goal: { mark: 7 } };

expect("/solve/ladder", (await json.POST("/solve/ladder", { body: { grid: ["S|T"] } })).data?.cost, 2);
expect("/solve/turns", (await json.POST("/solve/turns", { body: { grid: ["CB", "AA"] } })).data?.changes?.[0]?.to, "B");
expect("/solve/map", (await json.POST("/solve/map", { body: { grid: [[1, 7]], ...ends } })).data?.path?.[1]?.cost, 7);

const { error } = await json.POST("/solve/ladder", { body: { grid: ["S"] } });
if (!error?.detail.includes("no T")) throw new Error(`a refusal gives ${JSON.stringify(error)}`);

const levels = await json.POST("/solve/ladder/batch", { body: { cases: [{ grid: ["S.."] }] } });
expect("/solve/ladder/batch", levels.data?.results[0]?.error?.code, "invalid_grid");
const attempts = await json.POST("/solve/turns/batch", { body: { grid: ["A"], cases: [{ attempt: { changes: [] } }] } });
expect("/solve/turns/batch", attempts.data?.results[0]?.attempt?.verdict, "optimal");
const routes = await json.POST("/solve/map/batch", { body: { grid: ["17"], terrain: { 1: 1, 7: { enter: 3 } }, cases: [ends] } });
expect("/solve/map/batch", routes.data?.results[0]?.cost, 3);
const matrix = await json.POST("/solve/map/matrix", { body: { grid: ["17"], starts: [ends.start], goals: [ends.goal] } });
expect("/solve/map/matrix", matrix.data?.costs[0]?.[0], 7);
const reach = await json.POST("/solve/map/reach", { body: { grid: ["17"], diagonal: true, starts: [ends.start], within: 9 } });
expect("/solve/map/reach", reach.data?.costs[0]?.[1], 7);
const fleet = await json.POST("/solve/map/fleet", { body: { grid: ["17"], closed: [{ mark: 7, until: 9 }], walkers: [ends] } });
expect("/solve/map/fleet", fleet.data?.makespan, 9);

expect("/solve/ladder/text", (await text.POST("/solve/ladder/text", { body: "S|T", ...asFile })).data, "2\n");
expect("/solve/turns/text", (await text.POST("/solve/turns/text", { body: "CB\nAA", ...asFile })).data, "2\n");
expect("/read", (await json.POST("/read", { body: "CB\nAA", ...asFile, parseAs: "json" })).data?.puzzle, "turns");
for (const page of ["/healthz", "/readyz", "/metrics", "/openapi.yaml", "/docs", "/"] as const) {
  expect(page, (await text.GET(page, { parseAs: "text" })).response.status, 200);
}
