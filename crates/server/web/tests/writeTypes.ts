// Writes the types of the API, as the binary under test describes it.

import { mkdirSync, writeFileSync } from "node:fs";
import openapiTS, { astToString } from "openapi-typescript";
import { Server } from "./harness";

const folder = new URL("../generated/", import.meta.url);
const server = new Server();
try {
  await server.start();
  // A field with a default may be left out of a request, and an array of two is a pair.
  const options = { defaultNonNullable: false, arrayLength: true };
  const types = await openapiTS(await server.description(), options);
  mkdirSync(folder, { recursive: true });
  writeFileSync(new URL("api.d.ts", folder), astToString(types));
} finally {
  await server.discard();
}
