// How often a kernel raced against itself is called a winner: node bench/race.mjs [races]
import { withHarness } from './harness/open.mjs';

const RACES = Number(process.argv[2] ?? 100);
const ALLOWED_SHARE = 0.05;

await withHarness(async ({ page }) => {
  const race = (query) => page.evaluate((link) => window.lab.race(link), query);
  const { device, size } = await race('size=0.5ms&iterations=4&race=self');
  const winners = { cpu: 0, wall: 0, gpu: 0, any: 0 };
  let undecided = 0;
  for (let i = 0; i < RACES; i++) {
    const { byClock } = await race(`size=${size}&iterations=4&race=self`);
    const won = Object.keys(byClock).filter((clock) =>
      ['faster', 'slower'].includes(byClock[clock].verdict),
    );
    for (const clock of won) winners[clock]++;
    if (won.length > 0) winners.any++;
    // A race with no verdict at all would pass this benchmark without testing anything.
    if (byClock.gpu.verdict === 'none') undecided++;
  }
  console.log(
    `${device.vendor} ${device.architecture}, ${device.browser}: naive matmul ${size}, ${RACES} races`,
  );
  console.table({ 'false winners': winners });
  console.log(`Races with no verdict by GPU time: ${undecided}`);
  if (Math.max(winners.any, undecided) > ALLOWED_SHARE * RACES) process.exitCode = 1;
});
