// Gets Firefox, and on Linux the Vulkan drivers that its WebGPU needs, if the machine lacks them.
import { existsSync } from 'node:fs';
import { findFirefox, installFromDebian } from './browsers.mjs';

const hasVulkan = process.platform !== 'linux' || existsSync('/usr/share/vulkan/icd.d');
if (
  !(findFirefox() && hasVulkan) &&
  !installFromDebian('firefox-esr mesa-vulkan-drivers libvulkan1')
) {
  console.error(
    'Install Firefox, or name it in FIREFOX_PATH. On Linux it needs a Vulkan driver, such as Mesa’s.',
  );
  process.exitCode = 1;
}
