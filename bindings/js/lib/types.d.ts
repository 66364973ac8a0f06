// The package's types. Those of the requests and replies are generated from the OpenAPI document.

import type { components, paths } from "../dist/openapi.js";

export type Schemas = components["schemas"];

type Json<Part> = Part extends { content: { "application/json": infer Body } } ? Body : never;
type NameOf<Path> = Path extends `/v1/${infer Name}` ? Exclude<Name, `${string}/${string}` | "info"> : never;

/** What follows `/v1/` in the path of a route that takes a body. */
export type Route = NameOf<keyof paths>;
export type Body<R extends Route> = Json<paths[`/v1/${R}`]["post"]["requestBody"]>;
export type Reply<R extends Route> = Json<paths[`/v1/${R}`]["post"]["responses"][200]>;
export type Progress<R extends Route> = R extends "analyze"
  ? Schemas["Analysis"]
  : R extends "review"
    ? Schemas["ReviewedMove"]
    : never;

export interface EngineOptions {
  /** The most calls that run at once, each in a worker of its own. More wait their turn. By default 4. */
  workers?: number;
  /** Each worker's transposition table, in MiB. By default 32. */
  table_mb?: number;
}

export interface CallOptions<Report> {
  /** Stops the work, and rejects the call with the signal's reason. */
  signal?: AbortSignal;
  /** Takes the analysis so far, or each move of a review as it is judged. */
  onProgress?: (progress: Report) => void;
}

type Methods = { [R in Route]: (body: Body<R>, options?: CallOptions<Progress<R>>) => Promise<Reply<R>> };

/** Each route of the HTTP API is a method. */
export interface Engine extends Methods {
  info(): Promise<Schemas["Info"]>;
  /** The same for a route that is given by its name. */
  call<R extends Route>(route: R, body: Body<R>, options?: CallOptions<Progress<R>>): Promise<Reply<R>>;
  /** Ends the workers, and rejects every call that is not answered yet. */
  close(): void;
}

export const Engine: { prototype: Engine; create(options?: EngineOptions): Promise<Engine> };

/** A request that was refused. */
export class Refusal extends Error {
  /** What the HTTP API would answer. */
  problem: Schemas["Problem"];
}
