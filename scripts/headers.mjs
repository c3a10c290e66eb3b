/** Cross-origin isolation makes `performance.now()` step by 5 µs instead of 100 µs in Chromium. */
export const ISOLATION_HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  // Not `credentialless`, which Safari lacks.
  'Cross-Origin-Embedder-Policy': 'require-corp',
};
