// What each operation of the API takes and gives, by a name such as `GET /api/games/{id}`.

import type { paths } from "../../generated/api";

type WithMethod<Method extends "get" | "post" | "put" | "delete"> = {
  [Path in keyof paths as paths[Path][Method] extends { responses: unknown }
    ? `${Uppercase<Method>} ${Path}`
    : never]: paths[Path][Method];
};
type Operations = WithMethod<"get"> & WithMethod<"post"> & WithMethod<"put"> & WithMethod<"delete">;

export type Call = keyof Operations;

type PathOf<Operation> = Operation extends { parameters: { path: infer Names } }
  ? { path: Record<keyof Names, string | number> }
  : unknown;
type QueryOf<Operation> = Operation extends { parameters: { query?: infer Query } }
  ? { query?: Query }
  : unknown;
type BodyOf<Operation> = Operation extends { requestBody: { content: infer Content } }
  ? { body: Content extends { "application/json": infer Json } ? Json : Blob }
  : unknown;

export type Question<C extends Call> = PathOf<Operations[C]> &
  QueryOf<Operations[C]> &
  BodyOf<Operations[C]>;

export type Answer<C extends Call> = Operations[C] extends {
  responses: { 200: { content: infer Content } };
}
  ? Content[keyof Content]
  : unknown;
