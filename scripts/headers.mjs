import { createRequire } from 'node:module';

/**
 * Cross-origin isolation makes `performance.now()` step by 5 µs instead of 100 µs in Chromium.
 * Safari lacks `credentialless`, hence `require-corp`. The service worker reads the same file.
 */
export const ISOLATION_HEADERS = createRequire(import.meta.url)('./isolation-headers.json');
