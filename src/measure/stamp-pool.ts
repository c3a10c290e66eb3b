import { formatCount } from '../model/units';
import { readBack } from './read-back';

/** A query set holds at most 4,096 stamps, and each launch needs two. */
const PAIRS_PER_SET = 2048;
const BYTES_PER_PAIR = 16;

interface StampSet {
  querySet: GPUQuerySet;
  resolved: GPUBuffer;
  readable: GPUBuffer;
}

/**
 * Room for timestamps, kept and reused because Metal allows a process only 32 query sets. Pair 0
 * is the backlog's and pair i + 1 is launch i's, so ten sets hold 20,000 launches.
 */
export class StampPool {
  private readonly sets: StampSet[] = [];

  constructor(private readonly device: GPUDevice) {}

  /** Adds sets without waiting to hear whether that worked. */
  grow(launches: number): void {
    const { device } = this;
    const size = PAIRS_PER_SET * BYTES_PER_PAIR;
    const { QUERY_RESOLVE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
    while (this.sets.length * PAIRS_PER_SET < launches + 1) {
      this.sets.push({
        querySet: device.createQuerySet({ type: 'timestamp', count: 2 * PAIRS_PER_SET }),
        resolved: device.createBuffer({ size, usage: QUERY_RESOLVE | COPY_SRC }),
        readable: device.createBuffer({ size, usage: MAP_READ | COPY_DST }),
      });
    }
  }

  /** Makes room for this many launches. Returns why it could not, or null. */
  async reserve(launches: number): Promise<string | null> {
    const had = this.sets.length;
    if (had * PAIRS_PER_SET > launches) return null;
    this.device.pushErrorScope('out-of-memory');
    this.device.pushErrorScope('validation');
    let failed = false;
    try {
      this.grow(launches);
    } catch {
      failed = true;
    }
    const errors = await Promise.all([this.device.popErrorScope(), this.device.popErrorScope()]);
    if (!failed && !errors.some(Boolean)) return null;

    for (const set of this.sets.splice(had)) for (const part of Object.values(set)) part.destroy();
    const stillWorks = had
      ? `Up to ${formatCount(had * PAIRS_PER_SET - 1)} iterations can still be timed.`
      : 'CPU time and wall time still work.';
    return `The GPU could not allocate a query set for the timestamps. ${stillWorks}`;
  }

  forLaunch(launch: number): GPUComputePassTimestampWrites {
    const pair = (launch + 1) % PAIRS_PER_SET;
    return {
      querySet: this.sets[Math.floor((launch + 1) / PAIRS_PER_SET)]!.querySet,
      beginningOfPassWriteIndex: 2 * pair,
      endOfPassWriteIndex: 2 * pair + 1,
    };
  }

  /** The backlog is stamped as a whole: the begin of its first launch and the end of its last. */
  forBacklog(launch: number, launches: number): GPUComputePassTimestampWrites | undefined {
    if (launch > 0 && launch < launches - 1) return undefined;
    return {
      querySet: this.sets[0]!.querySet,
      ...(launch === 0 && { beginningOfPassWriteIndex: 0 }),
      ...(launch === launches - 1 && { endOfPassWriteIndex: 1 }),
    };
  }

  /** Call this only once the work has finished: on Apple GPUs a resolve can overtake the writes. */
  read(launches: number): Promise<BigUint64Array[]> {
    const used = this.sets.slice(0, Math.ceil((launches + 1) / PAIRS_PER_SET));
    return Promise.all(
      used.map(({ querySet, resolved, readable }, i) => {
        const pairs = Math.min(PAIRS_PER_SET, launches + 1 - i * PAIRS_PER_SET);
        const encoder = this.device.createCommandEncoder();
        encoder.resolveQuerySet(querySet, 0, 2 * pairs, resolved, 0);
        this.device.queue.submit([encoder.finish()]);
        return readBack(this.device, resolved, readable, (bytes) =>
          new BigUint64Array(bytes).slice(0, 2 * pairs),
        );
      }),
    );
  }
}
