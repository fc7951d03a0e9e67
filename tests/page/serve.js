// Serves the page for the tests: the static site in KAGIRU_SITE, or else `kagiru serve`.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const MEDIA_TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** The site is not at the root, so an address that is not relative fails. */
async function serveFolder(folder) {
  const server = createServer(async (request, response) => {
    const path = /^\/sudoku\/(.*)/.exec(new URL(request.url, "http://localhost").pathname)?.[1];
    const name = path || "index.html";
    const body = path !== undefined && (await readFile(join(folder, name)).catch(() => undefined));
    const type = MEDIA_TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "Content-Type": type }).end(body || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    address: `http://127.0.0.1:${server.address().port}/sudoku/`,
    stop: () => server.close(),
  };
}

async function serveBinary(binary) {
  const child = spawn(binary, ["serve", "--port", "0", "--jobs", "8"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  await once(child, "spawn");
  for await (const address of createInterface(child.stdout)) {
    return { address, stop: () => child.kill() };
  }
  throw new Error(`${binary} printed no address`);
}

export default async function serve() {
  const { KAGIRU_SITE: site, KAGIRU_BIN: binary } = process.env;
  const built = fileURLToPath(new URL("../../target/debug/kagiru", import.meta.url));
  const { address, stop } = await (site ? serveFolder(site) : serveBinary(binary || built));
  process.env.KAGIRU_PAGE = address;
  return () => void stop();
}
