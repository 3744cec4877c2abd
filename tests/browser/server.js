// wasm/dist, served on loopback until a file's tests are over.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after } from "node:test";

const DIST = new URL("../../wasm/dist/", import.meta.url);
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

const server = createServer(async (request, response) => {
  const path = new URL(request.url, DIST).pathname.replace(/\/$/, "/index.html");
  const body =
    path === "/index.html"
      ? '<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">'
      : await readFile(new URL(`.${path}`, DIST)).catch(() => undefined);
  response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "text/plain" });
  response.end(body);
});
await once(server.listen(0, "127.0.0.1"), "listening");
export const ORIGIN = `http://127.0.0.1:${server.address().port}`;

after(() => server.close());
