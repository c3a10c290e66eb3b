import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';
import { ISOLATION_HEADERS } from './scripts/headers.mjs';

export default defineConfig({
  // Relative addresses let one build be served from any sub-path.
  base: './',
  plugins: [react()],
  // A classic worker, because browsers refuse module workers on file://.
  worker: { format: 'iife' },
  server: { headers: ISOLATION_HEADERS },
  test: { include: ['src/**/*.test.ts'] },
});
