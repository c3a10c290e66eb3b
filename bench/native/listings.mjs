// The listings leave out includes, inputs and the kernel. These wrap each one in those, with inputs
// of all ones, and print its wall time, its GPU clock's time and the first element of its output.
import { existsSync, readdirSync } from 'node:fs';
import { runPython } from './python.mjs';
import { folderWith, inParallel, shell } from './shell.mjs';
import { runWebGpu } from './webgpu.mjs';

const SIDE = 32;
const TAPS = 5;

const FOLDERS = new URL('../../src/workloads/', import.meta.url);

/** Each workload's folder says, in `native.ts`, what its listings give for inputs of all ones. */
export const WORKLOADS = readdirSync(FOLDERS).filter(
  (name) => name !== 'kit' && existsSync(new URL(`${name}/native.ts`, FOLDERS)),
);

const TIMINGS = [
  'sync=none',
  'sync=each&wait=spin&hostwork=1',
  'submit=one&backlog=3&include=download',
  'include=device,download',
  'include=allocate&backlog=2&warmup=off',
  'include=compile,upload',
  'kernel=cpu',
  'cache=cold&include=download',
  'cache=cold&submit=one&include=allocate',
];

export const LISTING_QUERIES = WORKLOADS.flatMap((workload) =>
  TIMINGS.map((timing) => `workload=${workload}&size=${SIDE}&taps=${TAPS}&${timing}`),
);

/** Goes through the workloads, both kinds of wait, and warm-up on and off. */
export function queriesOfLists(lists, workloads = WORKLOADS) {
  return lists.map(
    (steps, i) =>
      `workload=${workloads[i % workloads.length]}&size=${SIDE}&taps=${TAPS}&iterations=2` +
      `&wait=${i % 3 ? 'sleep' : 'spin'}&warmup=${i % 5 === 4 ? 'off' : 'on'}&cache=${i % 4 === 2 ? 'cold' : 'warm'}&steps=${steps}`,
  );
}

const C_INCLUDES = '#include <cstdio>\n#include <ctime>\n#include <vector>';

function cProgram({ scenario: { workload, kernel }, work, code }, { head, define, start, read }) {
  const gpuMs = /(?:float|double) (spanMs2?|gpuMs)\b/.exec(code)?.[1];
  const { names, inC, numpy } = work;
  const type = numpy.dtype === 'int32' ? 'int' : 'float';
  const output = names.at(-1);
  const parameters = (space) => names.map((name) => `${space} ${type} *${name}`).join(', ');
  const body = `const int N = ${SIDE}; ${type} total = 0; ${inC} if (col < N && row * N + col < ${work.outputLength}) ${output}[row * N + col] = total;`;
  const onCpu = kernel === 'cpu';
  const cpuKernel = `void ${workload}(${parameters('')}) { for (int row = 0; row < ${SIDE}; row++) for (int col = 0; col < ${SIDE}; col++) { ${body} } }`;
  // A CUDA listing leaves out its table of stages. One stage stands in for them all.
  const stage = (into) =>
    `std::vector<Stage>{{dim3(1), {${[...names.slice(0, -1), into].join()}}}}`;
  const staged = code.replace(/: stages(2?)\)/g, (_, second) => `: ${stage(output + second)})`);
  const stageTypes = `struct Arguments { ${names.map((name) => `${type} *${name};`).join(' ')} };
struct Stage { dim3 grid; Arguments arguments; };
${define(workload, () => 'Arguments given', `auto [${names}] = given; ${body}`)}`;
  return `${head}
${C_INCLUDES}
${onCpu ? cpuKernel : staged === code ? define(workload, parameters, body) : stageTypes}
void keepBusy(double ms) { for (clock_t from = clock(); 1e3 * (clock() - from) / CLOCKS_PER_SEC < ms;); }
void launchOtherWork() {}
int main() {
${names.map((name) => `std::vector<${type}> all_${name}(${2 * Math.max(SIDE ** 2, work.outputLength)}, 1); ${type} *host_${name} = all_${name}.data();`).join('\n')}
${onCpu ? names.map((name) => `${type} *${name} = host_${name};`).join('\n') : start}
${staged}
${onCpu ? '' : read(output)}
printf(R"({"cpuMs":%f,"wallMs":%f,"first":"%f","gpuMs":${gpuMs ? '%f' : 'null'}})", cpuMs, wallMs, double(host_${output}[0])${gpuMs ? `, ${gpuMs}` : ''});
return 0;
}`;
}

const OPENCL = {
  head: '#define CL_TARGET_OPENCL_VERSION 120\n#include <CL/cl.h>',
  define: (name, parameters, body) =>
    `const char *source = "kernel void ${name}(${parameters('global')}) { int col = get_global_id(0), row = get_global_id(1); ${body} }";`,
  start:
    'cl_platform_id platform; cl_device_id device; clGetPlatformIDs(1, &platform, NULL); clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);',
  read: (output) =>
    `if (clEnqueueReadBuffer(queue, ${output}, CL_TRUE, 0, 4, host_${output}, 0, NULL, NULL)) return 1;`,
};

const CUDA = {
  head: '#include <cufft.h>',
  define: (name, parameters, body) =>
    `__global__ void ${name}(${parameters('')}) { int col = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y; ${body} }`,
  start: '',
  read: (output) =>
    `if (cudaMemcpy(host_${output}, ${output}, 4, cudaMemcpyDeviceToHost) || cudaGetLastError()) return 1;`,
};

const runC = (command, name, api) => (listings) =>
  inParallel(listings, (listing) =>
    shell(command, folderWith(name, cProgram(listing, api))).then(
      (printed) => JSON.parse(printed),
      (error) => ({ error: error.message }),
    ),
  );

/** Each takes many listings, and gives for each its readings and `first`, or else an `error`. */
export const RUNNERS = {
  WebGPU: runWebGpu,
  OpenCL: runC('c++ -O2 listing.cpp -lOpenCL -o listing && ./listing', 'listing.cpp', OPENCL),
  CUDA: runC('nvcc -arch=native listing.cu -lcufft -o listing && ./listing', 'listing.cu', CUDA),
  PyTorch: (listings) => runPython('PyTorch', listings),
  JAX: (listings) => runPython('JAX', listings),
  CuPy: (listings) => runPython('CuPy', listings),
};

/** Needs no GPU. Each listing becomes a function of one file, since nvcc is slow to start. */
export function compileCuda(listings) {
  const programs = listings.map(
    (listing, i) =>
      `namespace listing${i} {\n${cProgram(listing, CUDA).replace(/^#include.*/gm, '')}\n}`,
  );
  const source = [CUDA.head, C_INCLUDES, ...programs].join('\n');
  return shell('nvcc -c listings.cu', folderWith('listings.cu', source));
}

/** Throws unless the listing ran, gave the right output, and read its clocks. */
export function checkListing({ scenario, work, code }, { error, cpuMs, wallMs, gpuMs, first }) {
  if (error) throw new Error(error);
  const expected = work.first;
  // A written list need not launch on the first queue, so there only a warm-up promises an output.
  const hasOutput = !scenario.steps || code.includes('warm up');
  if (hasOutput && !(Math.abs(first - expected) <= 1e-3 * expected))
    throw new Error(`The output is ${first}, not ${expected}.`);
  // An empty stopwatch can read zero. A listing that reads no GPU clock gives null for it.
  const hasWall = scenario.steps ? wallMs >= 0 : wallMs > 0;
  if (!(cpuMs >= 0 && hasWall && (gpuMs === null || gpuMs > 0)))
    throw new Error(`The clocks read ${cpuMs}, ${wallMs} and ${gpuMs} ms.`);
}
