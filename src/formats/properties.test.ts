import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findingsOf } from '../analysis/findings';
import { scenarioOf } from '../analysis/made-up.test-data';
import { anyScenario, anySteps, SEEDED } from '../model/arbitrary.test-data';
import { InputError } from '../model/text/input-error';
import { hasCudaKernel, planForCuda } from './cuda/differences';
import { cudaProgram } from './cuda/program';
import { RECORDED_RUNS } from './recorded.test-data';
import { allRuns, readRunFile, writeRunFile } from './run-file';
import { samplesCsv } from './samples-csv';
import { traceEvents } from './trace-event';

const anyRun = fc.constantFrom(
  ...RECORDED_RUNS.filter(({ scenario }) => scenario.iterations <= 10),
);
const anyListed = anySteps.map((steps) => scenarioOf(`size=64&steps=${steps}`));
const read = (text) => readRunFile(new Blob([text]));

test('any results survive a run file', async () => {
  const anyResults = fc.record({
    runs: fc.array(fc.record({ label: fc.string({ unit: 'binary' }), run: anyRun }), {
      minLength: 1,
      maxLength: 3,
    }),
    sweep: fc.option(
      fc.record({
        key: fc.constant('size'),
        runs: fc.array(anyRun, { minLength: 1, maxLength: 3 }),
      }),
    ),
    race: fc.option(fc.tuple(anyRun, anyRun)),
  });
  await fc.assert(
    fc.asyncProperty(anyResults, async (results) => {
      expect(await read(writeRunFile(results))).toEqual(results);
    }),
    SEEDED,
  );
});

function pathsIn(value, path = []) {
  return typeof value === 'object' && value !== null
    ? [path, ...Object.entries(value).flatMap(([key, inner]) => pathsIn(inner, [...path, key]))]
    : [path];
}

test('a file with any one value changed is a named error, or can be explained and exported', async () => {
  const anyValue = fc.oneof(fc.constantFrom(0, -1, 1e308, null, [], {}, undefined), fc.jsonValue());
  await fc.assert(
    fc.asyncProperty(anyRun, fc.nat(), anyValue, async (run, where, value) => {
      const file = JSON.parse(
        writeRunFile({ runs: [{ label: '', run }], sweep: null, race: null }),
      );
      const paths = pathsIn(file).slice(1);
      const path = paths[where % paths.length];
      path.slice(0, -1).reduce((inner, key) => inner[key], file)[path.at(-1)] = value;
      const results = await read(JSON.stringify(file)).catch((error) => {
        expect(error).toBeInstanceOf(InputError);
      });
      if (!results) return;
      const [{ run: opened }] = allRuns(results);
      expect(
        JSON.stringify([findingsOf(opened), samplesCsv(results), traceEvents(opened)]),
      ).not.toMatch(/(?<!not a number \(|computed )NaN|Infinity/);
    }),
    { ...SEEDED, numRuns: 1500 },
  );
});

test('any text is refused by name', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.oneof(fc.string({ unit: 'binary' }), fc.json(), fc.uint8Array()),
      async (text) => {
        await expect(read(text)).rejects.toThrow(InputError);
      },
    ),
    SEEDED,
  );
});

test('a CUDA program changes a scenario only where it says so', () => {
  fc.assert(
    fc.property(fc.oneof(anyScenario.filter(hasCudaKernel), anyListed), (scenario) => {
      const plan = planForCuda([scenario]);
      if (plan.differences.length === 0) expect(plan.runs).toEqual([scenario]);
      const source = cudaProgram(plan);
      expect(source).toContain(JSON.stringify(plan.runs[0]));
      expect(source).not.toContain('undefined');
    }),
    SEEDED,
  );
});
