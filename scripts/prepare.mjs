// Builds the site for `npm pack` and for an install from git, which has no `dist/` of its own.
import { execSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';

// `npm install --global` hands its settings down, and then leaves the build tools out.
const inherited = /^npm_config_(global|location|prefix|omit|dry_run)$/i;
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !inherited.test(name)),
);
// `npm pack` prints the name of its file, and scripts read that, so the build keeps off stdout.
const run = (command) => execSync(command, { env, stdio: ['ignore', 2, 2] });

/**
 * For the same reason, npm links the global package to its temporary clone, unpacks into that
 * link, and deletes the clone. An empty folder in the link's place lets the install finish.
 * The old folder's dependencies are gone by then, which is why package.json bundles them.
 */
function undoLinkToClone() {
  const prefix = process.env.npm_config_global_prefix;
  if (!prefix || !basename(process.cwd()).startsWith('git-clone')) return;
  const installed = join(
    prefix,
    process.platform === 'win32' ? '' : 'lib',
    'node_modules/three-clocks',
  );
  if (!lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  if (realpathSync(installed) !== realpathSync('.')) return;
  unlinkSync(installed);
  mkdirSync(installed);
}

undoLinkToClone();
if (!existsSync('node_modules/vite')) run('node scripts/install.mjs');
run('npm run build');
