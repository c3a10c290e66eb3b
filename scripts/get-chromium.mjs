// Gets a Chromium for the browser tests if the machine has none.
import { findChromium, installFromDebian, run } from './browsers.mjs';

// Ubuntu has apt too, but its "chromium" only installs a snap. chromium-common is Debian's.
if (!findChromium() && !installFromDebian('chromium chromium-common')) {
  run('npx playwright install --no-shell chromium');
}
