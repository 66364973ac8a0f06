// The API's types, for the type checker alone. They are generated from the OpenAPI document.

import type { components } from "wuzi-openapi";

export type Schemas = components["schemas"];
export type Side = Schemas["Side"];

type Route<Request, Reply, Progress = never> = { request: Request; reply: Reply; progress: Progress };

export type Routes = {
  analyze: Route<Schemas["AnalyzeRequest"], Schemas["Analysis"], Schemas["Analysis"]>;
  defences: Route<Schemas["DefencesRequest"], Schemas["Defences"]>;
  evaluate: Route<Schemas["EvaluateRequest"], Schemas["Evaluation"]>;
  inspect: Route<Schemas["InspectRequest"], Schemas["Inspection"]>;
  opening: Route<Schemas["OpeningRequest"], Schemas["OpeningStep"]>;
  protocol: Route<Schemas["ProtocolRequest"], Schemas["ProtocolStep"]>;
  puzzles: Route<Schemas["PuzzlesRequest"], Schemas["Puzzles"]>;
  review: Route<Schemas["ReviewRequest"], Schemas["Review"], Schemas["ReviewedMove"]>;
  solve: Route<Schemas["SolveRequest"], Schemas["Solution"]>;
  swap2: Route<Schemas["Swap2Request"], Schemas["Swap2Choice"]>;
};
