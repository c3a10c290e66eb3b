// Gets a Chromium for the browser tests if the machine has none.
import { execSync } from 'node:child_process';
import { findChromium, findOnPath } from './chromium.mjs';

const run = (command) =>
  execSync(command, {
    stdio: 'inherit',
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });

function installDebians() {
  if (process.getuid?.() !== 0 || !findOnPath('apt-get')) return false;
  try {
    run('apt-get update -qq');
    // Ubuntu has apt too, but its "chromium" only installs a snap. chromium-common is Debian's.
    run(
      'apt-get install -y -qq --no-install-recommends chromium chromium-common fonts-dejavu-core',
    );
    return true;
  } catch {
    console.warn("apt has no Debian Chromium here, so Playwright's will be used.");
    return false;
  }
}

if (!findChromium() && !installDebians()) run('npx playwright install --no-shell chromium');
