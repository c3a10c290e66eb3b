// The lab's instrument with no screen, for benchmarks and recordings to drive.
import { readingsOf } from '../../src/analysis/readings';
import { parseLink } from '../../src/model/link';
import { connect } from '../../src/state/device';
import { pictureFor } from '../../src/state/picture';

/** Measures Lab links, given as their query, as one interleaved experiment. */
async function measure(...queries) {
  const scenarios = queries.map((query) => parseLink(`#/lab?${query}`).setup.scenario);
  const [connection] = await connect();
  const plans = await connection.plan(scenarios);
  const refused = plans.find(({ refusal }) => refusal);
  if (refused) throw new Error(refused.refusal.message);
  const { runs } = await connection.run(plans, await pictureFor(scenarios), async () => {});
  return runs;
}

Object.assign(window, { lab: { measure, readingsOf } });
