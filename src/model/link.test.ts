import { describe, expect, test } from 'vitest';
import { formatLabLink, parseLink } from './link';

const setup = (query) => parseLink(`#/lab?${query}`).setup;
const scenario = (query) => setup(query).scenario;

test('omitted keys mean what version 1 says they do', () => {
  expect(scenario('v=1')).toMatchObject({
    workload: 'matmul',
    kernel: 'naive',
    size: { targetMs: 5 },
    tile: 16,
    taps: 13,
    iterations: 10,
    sync: 'end',
    wait: 'sleep',
    include: [],
    warmup: 'on',
    submit: 'each',
    backlog: 0,
    hostwork: 0,
    tick: 0,
    repeats: 'auto',
    inputs: 'random',
    weights: 'blur',
    picture: 'coffee',
  });
});

test('only an address with no settings is bare', () => {
  const bare = ['', '#', '#/', '#/lab', '#/lab?utm_source=mail'];
  expect(bare.map((fragment) => parseLink(fragment).bare)).not.toContain(false);
  expect(parseLink('#/lab?sync=end').bare).toBe(false);
});

test('a written link reads back as it was', () => {
  const link = '#/lab?v=1&workload=matmul&kernel=tiled&tile=16&size=1024&iterations=100&sync=none';
  expect(formatLabLink(parseLink(link).setup)).toBe(link);
});

describe('links as people bring them', () => {
  const clean = setup('workload=filter&size=1920x1080&iterations=1000');
  test.each([
    'workload=filter&amp;size=1920x1080&amp;iterations=1000',
    'workload=filter&size=1920x1080&iterations=1000.',
    'workload=filter&size=1920x1080&iterations=1000).',
    'workload=filter&size=1920x1080&iterations=1000&utm_source=x&fbclid=Ab',
    'workload=filter&size=1920x1080&iterations=1000?utm_medium=mail',
    'WORKLOAD=Filter&Size=1920X1080&ITERATIONS=1E3',
    'workload=filter&size=1920%C3%971080&iterations=1,000',
    'workload=filter&size=1920%20x%201080&iterations=1%20000',
    'workload=filter&size=1920+x+1080&iterations=1e+3',
  ])('%s', (query) => expect(setup(query)).toEqual(clean));
});

describe('a bad link names its cause', () => {
  test.each([
    ['iterations=0', /"iterations".*1 to 20,000/],
    ['iterations=20001', /"iterations"/],
    ['iterations=1.000', /"iterations"/],
    ['iterations=1,5', /"iterations"/],
    ['iterations=', /"iterations" has no value/],
    ['size=64&iter', /"iter".*cut short/],
    ['size=%E2%8', /"size".*cut short/],
    ['sync=en', /"sync".*none, end or each/],
    ['taps=4', /"taps".*odd/],
    ['kernel=coarse', /"kernel".*for matmul/],
    ['size=30x40', /"size".*square/],
    ['colour=red', /"colour" is not a setting/],
    ['constructor=1', /"constructor" is not a setting/],
    ['sync=none&sync=end', /"sync" is given twice/],
    ['submit=one&sync=each', /"submit=one".*"sync=each"/],
    ['include=upload,lunch', /"include"/],
    ['v=2&future=1', /newer version/],
    ['race=kernel:fast', /"race".*"kernel"/],
    ['race=repeats:3', /"race".*"repeats"/],
    ['sweep=colour:1,2', /"sweep".*"colour"/],
    ['sweep=iterations:1,000', /"sweep".*comma/],
    ['submit=one&sweep=sync:end,each', /"sweep".*"submit=one"/],
    [`size=${'1'.repeat(70_000)}`, /limit is 64.kB/],
  ])('%#', (query, message) => expect(() => setup(query)).toThrow(message));
});
