import { defineConfig } from 'vite';

export default defineConfig({
  root: import.meta.dirname,
  base: './',
  worker: { format: 'iife' },
  build: { outDir: '../../.bench', emptyOutDir: true },
});
