// Holds the server's answers against its OpenAPI description, from which the pages' types come.

import Ajv from "ajv/dist/2020";
import type { OpenAPI3 } from "openapi-typescript";

/** A function that says how an answer differs from `description`, if it does. */
export function contractOf(description: OpenAPI3) {
  const ajv = new Ajv({ strict: false, validateFormats: false }).addSchema(description, "api");
  const routes = Object.keys(description.paths ?? {});
  return (method: string, path: string, isOk: boolean, answer: unknown) => {
    const route = routes.find((it) => new RegExp(`^${it.replace(/{\w+}/g, "[^/]+")}$`).test(path));
    if (!route) return `${path} is not described`;
    const response = ["paths", route, method.toLowerCase(), "responses", isOk ? "200" : "default"];
    const steps = [...response, "content", "application/json", "schema"];
    const pointer = steps.map((step) => encodeURIComponent(step.replaceAll("/", "~1"))).join("/");
    if (!ajv.validate(`api#/${pointer}`, answer)) return `${method} ${path}: ${ajv.errorsText()}`;
  };
}
