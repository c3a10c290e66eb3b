import { createServer } from 'node:http';
import sirv from 'sirv';
import { ISOLATION_HEADERS } from './headers.mjs';

/** Serves a folder on this machine only, and resolves once it is listening. Port 0 picks a free one. */
export function serveFolder(folder, { port = 0, prefix = '/', headers = ISOLATION_HEADERS } = {}) {
  // `dev` looks files up on each request, so a rebuild needs no restart.
  const files = sirv(folder, { dev: true, etag: true });
  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    if (!request.url.startsWith(prefix)) {
      response.writeHead(404).end();
      return;
    }
    request.url = request.url.slice(prefix.length - 1);
    files(request, response);
  });
  return new Promise((resolve, reject) => {
    server.once('error', reject);
    server.listen(port, '127.0.0.1', () =>
      resolve({
        url: `http://localhost:${server.address().port}${prefix}`,
        close() {
          server.closeAllConnections();
          server.close();
        },
      }),
    );
  });
}
