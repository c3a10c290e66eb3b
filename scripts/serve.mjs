#!/usr/bin/env node
// Serves the built lab on localhost.
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { serveFolder } from './server.mjs';

const DEFAULT_PORT = 4173;
const USAGE = `Usage: three-clocks [--port N]

Serves the Three Clocks lab on this machine, by default on port ${DEFAULT_PORT}.`;

async function serve(portText) {
  const dist = fileURLToPath(new URL('../dist', import.meta.url));
  const port = portText === undefined ? DEFAULT_PORT : Number(portText);
  if (portText !== undefined && !(/^\d+$/.test(portText) && port <= 65535)) {
    throw new Error(`--port must be a number from 0 to 65535, not "${portText}".`);
  }
  try {
    return await serveFolder(dist, { port });
  } catch (error) {
    if (error.code !== 'EADDRINUSE') throw error;
    if (portText !== undefined) throw new Error(`Port ${port} is in use. Choose another.`);
    // Browsers keep saved runs per port, so a silent move would look like lost work.
    console.warn(`Port ${port} is in use. Runs saved under it will not show at this address.`);
    return serveFolder(dist);
  }
}

try {
  const { values } = parseArgs({
    options: { port: { type: 'string' }, help: { type: 'boolean', short: 'h' } },
  });
  if (values.help) console.log(USAGE);
  else console.log(`Three Clocks is running at ${(await serve(values.port)).url}`);
} catch (error) {
  console.error(`${error.message}\n\n${USAGE}`);
  process.exitCode = 1;
}
