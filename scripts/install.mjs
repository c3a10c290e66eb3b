// Installs the locked dependencies, unless exactly those are already there.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Three Clocks needs Node 20.19 or later. This is Node ${process.versions.node}.`);
  process.exit(1);
}

const stampPath = 'node_modules/.lockfile-sha256';
const wanted = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');
if (!existsSync(stampPath) || readFileSync(stampPath, 'utf8') !== wanted) {
  // The build tools are dev dependencies, which NODE_ENV=production would otherwise leave out.
  // Without --ignore-scripts, npm would run `prepare` and build the site a second time.
  execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', { stdio: 'inherit' });
  writeFileSync(stampPath, wanted);
}
