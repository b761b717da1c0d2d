// Serves a folder on loopback: node serve.js FOLDER PORT
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, posix } from "node:path";
import { pathToFileURL } from "node:url";

const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

async function answer(folder, request, response) {
  try {
    // No file here needs an escape in its name, and a URL's path has no `..` left in it.
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const name = pathname.endsWith("/") ? posix.join(pathname, "index.html") : pathname;
    const content = await readFile(join(folder, name));
    const type = TYPES[extname(name)] ?? "text/plain";
    response.writeHead(200, { "content-type": type, "cache-control": "no-cache" }).end(content);
  } catch {
    response.writeHead(404).end("Not found\n");
  }
}

/** Port 0 takes any that is free. */
export async function serve(folder, port) {
  const server = createServer((request, response) => answer(folder, request, response));
  await once(server.listen(port, "127.0.0.1"), "listening");
  return { server, url: `http://127.0.0.1:${server.address().port}/` };
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  const [folder, port] = process.argv.slice(2);
  try {
    console.log(`Serving it at ${(await serve(folder, Number(port))).url} until Ctrl-C.`);
  } catch (error) {
    console.error(`Cannot serve on port ${port}: ${error.message}\nName another after --serve.`);
    process.exit(2);
  }
}
