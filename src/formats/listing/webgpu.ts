import { runsOnCpu, timedStages } from '../../model/scenario';
import { bracedLoop, hostName, type Dialect } from './dialect';
import { backlogIsOtherWork } from './steps';

const DONE = 'device.queue.onSubmittedWorkDone()';

export const WEBGPU: Dialect = {
  name: 'WebGPU',
  language: 'js',
  loop: bracedLoop('let'),

  actions({ scenario, inputs, output, workgroups }) {
    const { iterations, submit, wait, backlog, hostwork } = scenario;
    const dispatch = `pass.dispatchWorkgroups(${workgroups.join(', ')});`;
    const Elements = scenario.workload === 'muladd' ? 'Int32Array' : 'Float32Array';
    const batched = submit === 'one';
    return {
      device: [
        'const adapter = await idle(navigator.gpu.requestAdapter());',
        'const device = await idle(adapter.requestDevice(',
        "  { requiredFeatures: ['timestamp-query'] }));",
      ],
      prepareClock: [
        'const querySet = device.createQuerySet(',
        `  { type: 'timestamp', count: ${Math.min(4096, 2 * iterations)} });`,
      ],
      allocate: [...inputs, output].map(
        ({ name, length }) =>
          `const ${name} = device.createBuffer({ size: 4 * ${length}, usage });`,
      ),
      compile: [
        'const module = device.createShaderModule({ code });',
        'const pipeline = await idle(device.createComputePipelineAsync(',
        '  { layout, compute: { module } }));',
      ],
      upload: inputs.map(({ name }) => `device.queue.writeBuffer(${name}, 0, ${hostName(name)});`),
      warmup: ['await launchUntilSteady(); // warm up'],
      drain: [`await ${DONE}; // empty queue`],
      backlog: [
        `for (let i = 0; i < ${backlog}; i++) ${backlogIsOtherWork(scenario) ? 'launchOtherWork' : 'launch'}(); // backlog`,
      ],
      start: ['const start = performance.now();'],
      beforeLoop: batched ? ['const encoder = device.createCommandEncoder();'] : [],
      launch: [
        ...(batched ? [] : ['const encoder = device.createCommandEncoder();']),
        'const pass = encoder.beginComputePass({',
        '  timestampWrites: { querySet, // the GPU clock',
        '    beginningOfPassWriteIndex: 2 * i,',
        '    endOfPassWriteIndex: 2 * i + 1 } });',
        ...(scenario.workload === 'fft'
          ? [
              'pass.setPipeline(pipeline);',
              'for (const group of stages) {',
              `  pass.setBindGroup(0, group); ${dispatch}`,
              '}',
              'pass.end();',
            ]
          : [
              'pass.setPipeline(pipeline); pass.setBindGroup(0, group);',
              `${dispatch} pass.end();`,
            ]),
        ...(batched ? [] : ['device.queue.submit([encoder.finish()]);']),
      ],
      afterLoop: batched ? ['device.queue.submit([encoder.finish()]); // one batch'] : [],
      hostwork: [`keepBusy(${hostwork}); // ms of host work`],
      sync:
        wait === 'sleep'
          ? [`await idle(${DONE}); // sync`]
          : [
              'let done = false;',
              `${DONE}.then(() => (done = true));`,
              'while (!done) { keepBusy(0.25); await idle(nextTurn()); }',
            ],
      noSync: ['// no sync here'],
      download: [
        `copyToReadable(${output.name});`,
        `await ${wait === 'sleep' ? 'idle' : 'spin'}(readable.mapAsync(GPUMapMode.READ));`,
        `${hostName(output.name)}.set(new ${Elements}(readable.getMappedRange()));`,
      ],
      stop: [
        'const wallMs = performance.now() - start;',
        runsOnCpu(scenario)
          ? 'const cpuMs = wallMs; // it never waited'
          : 'const cpuMs = wallMs - idleMs; // idle() adds up the awaits',
      ],
      readClock: [
        `await ${DONE};`,
        'const ns = await resolveAndRead(querySet); // begin, end, …',
        'const gpuMs = unionOfIntervals(ns) / 1e6;',
      ],
      compute: [`${scenario.workload}(${[...inputs, output].map(({ name }) => name).join(', ')});`],
    };
  },

  notes: (scenario) => [
    !runsOnCpu(scenario) &&
      scenario.iterations > 2048 &&
      'A query set holds 4,096 stamps, so the lab uses several.',
    scenario.warmup === 'on' &&
      timedStages(scenario).some((stage) => stage === 'allocate' || stage === 'compile') &&
      'The lab warms the GPU up beforehand, on a second copy of the kernel and its buffers.',
  ],
};
