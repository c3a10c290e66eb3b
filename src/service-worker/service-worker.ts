// Keeps the lab for offline use, and isolates it on hosts that cannot set headers. A new release
// waits until the old one has no tab open: a page in use must be able to fetch its own chunks.
import { PrecacheController, type PrecacheEntry } from 'workbox-precaching';
import ISOLATION_HEADERS from '../../scripts/isolation-headers.json';

declare const self: ServiceWorkerGlobalScope;

const { scope } = self.registration;
const manifest = self.__WB_MANIFEST as PrecacheEntry[];
const addressOf = ({ url }: PrecacheEntry) => new URL(url, scope).href;

/** Recordings are cached when first asked for. Their names hold a hash, so they never go stale. */
const isRecording = ({ url }: PrecacheEntry) => url.endsWith('.gz');
const recordings = new Set(manifest.filter(isRecording).map(addressOf));
const openRecordings = () => caches.open(`three-clocks-recordings ${scope}`);

const app = new PrecacheController();
app.addToCacheList(manifest.filter((entry) => !isRecording(entry)));

async function dropOldRecordings(): Promise<void> {
  const cache = await openRecordings();
  for (const request of await cache.keys()) {
    if (!recordings.has(request.url)) await cache.delete(request);
  }
}

async function recordingFor(request: Request): Promise<Response> {
  const cache = await openRecordings();
  const kept = await cache.match(request, { ignoreVary: true });
  if (kept) return kept;
  const response = await fetch(request);
  // Full storage must not cost the learner the recording itself.
  if (response.ok) await cache.put(request, response.clone()).catch(() => {});
  return response;
}

function isolated({ body, status, statusText, headers }: Response): Response {
  const merged = new Headers(headers);
  for (const [name, value] of Object.entries(ISOLATION_HEADERS)) merged.set(name, value);
  return new Response(body, { status, statusText, headers: merged });
}

async function appFileAt(address: string): Promise<Response> {
  const kept = await app.matchPrecache(address).catch(() => undefined);
  return isolated(kept ?? (await fetch(address)));
}

self.addEventListener('install', (event) => void app.install(event));

self.addEventListener('activate', (event) => {
  void app.activate(event);
  event.waitUntil(dropOldRecordings().then(() => self.clients.claim()));
});

// Anything else under this folder belongs to the host's own site, and is left alone.
self.addEventListener('fetch', (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname === scope ? `${scope}index.html` : origin + pathname;
  if (recordings.has(address)) event.respondWith(recordingFor(event.request));
  else if (app.getCacheKeyForURL(address)) event.respondWith(appFileAt(address));
});

async function takeOverIfAlone(refuse: () => void): Promise<void> {
  const tabs = await self.clients.matchAll({ type: 'window', includeUncontrolled: true });
  if (tabs.filter(({ url }) => url.startsWith(scope)).length > 1) refuse();
  else await self.skipWaiting();
}

self.addEventListener('message', (event) =>
  event.waitUntil(takeOverIfAlone(() => event.ports[0]?.postMessage('other tabs'))),
);
