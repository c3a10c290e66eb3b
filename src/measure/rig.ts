import { timedStages, type SizedScenario } from '../model/scenario';
import type { Stage } from '../model/settings';
import type { Program } from '../workloads/types';
import { Buffers } from './buffers';
import { openGpu, type Await } from './gpu';
import { watchErrors } from './guard';
import { bind, compile, neverCompiled, type Kernel } from './pipeline';
import type { Problem } from './problem';
import type { Bench } from './bench';
import { StampPool } from './stamp-pool';

export type SetupStage = Exclude<Stage, 'download'>;

/** A kernel and its buffers, set up once and used by every warm sample. */
export interface WarmRig {
  buffers: Buffers;
  kernel: Kernel;
}

/** What one sample runs on. It starts as the warm rig, and each stage replaces a part afresh. */
export class Rig {
  device: GPUDevice;
  stamps: StampPool | null;
  buffers: Buffers;
  readonly kernel: Kernel;
  readonly program: Program;
  /** The set-up that this sample does before its stopwatch starts, and after. */
  readonly untimed: SetupStage[];
  readonly timed: SetupStage[];
  private throwNewDeviceErrors = async () => {};

  constructor(
    private readonly bench: Bench,
    private readonly warm: WarmRig,
    private readonly scenario: SizedScenario,
    private readonly problem: Problem,
    stamped: boolean,
  ) {
    this.device = bench.gpu.device;
    this.stamps = stamped ? bench.stamps : null;
    this.buffers = warm.buffers;
    this.kernel = { ...warm.kernel };
    this.timed = timedStages(scenario).filter((stage) => stage !== 'download');
    const cold = scenario.warmup === 'off' ? (['allocate', 'compile', 'upload'] as const) : [];
    this.untimed = cold.filter((stage) => !this.timed.includes(stage));

    const program = bench.programOf(scenario);
    this.program = this.does('compile')
      ? { ...program, code: neverCompiled(program.code) }
      : program;
  }

  does(stage: SetupStage): boolean {
    return this.timed.includes(stage) || this.untimed.includes(stage);
  }

  async setUp(stage: SetupStage, wait?: Await): Promise<void> {
    switch (stage) {
      case 'device':
        this.device = (await openGpu(wait)).device;
        this.throwNewDeviceErrors = watchErrors(this.device);
        // Query sets belong to a device, so this bookkeeping cannot be done beforehand.
        this.stamps &&= new StampPool(this.device);
        this.stamps?.grow(this.scenario.iterations);
        return;
      case 'allocate':
        this.buffers = new Buffers(this.device, this.scenario);
        this.kernel.dispatches = bind(this.device, this.program, this.buffers);
        // Like cudaMalloc, the stage lasts until the memory is known to be there.
        return wait ? wait(this.buffers.confirm()) : this.buffers.confirm();
      case 'compile':
        this.kernel.pipeline = await compile(this.device, this.program, wait);
        return;
      case 'upload':
        this.buffers.upload(this.problem.inputs);
    }
  }

  async release(): Promise<void> {
    if (this.buffers !== this.warm.buffers) this.buffers.destroy();
    if (this.device === this.bench.gpu.device) return;
    await this.throwNewDeviceErrors().finally(() => this.device.destroy());
  }
}
