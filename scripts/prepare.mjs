// Builds the site for `npm pack` and for an install from git, which has no `dist/` of its own.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// `npm install --global` hands its settings down, and then leaves the build tools out.
const inherited = /^npm_config_(global|location|prefix|omit|dry_run)$/i;
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !inherited.test(name)),
);
// `npm pack` prints the name of its file, and scripts read that, so the build keeps off stdout.
const run = (command) => execSync(command, { env, stdio: ['ignore', 2, 2] });

if (!existsSync('node_modules/vite')) run('node scripts/install.mjs');
run('npm run build');
