// The listings leave out includes, inputs and the kernel. These wrap each one in those, with inputs
// of all ones, and print its wall time, its GPU clock's time and the first element of its output.
import { folderWith, shell } from './shell.mjs';

const SIDE = 32;
const TAPS = 5;

const WORK = {
  matmul: {
    names: ['a', 'b', 'c'],
    first: SIDE,
    sum: 'for (int k = 0; k < N; k++) sum += a[y * N + k] * b[k * N + x];',
  },
  muladd: {
    names: ['a', 'b', 'c', 'd'],
    first: SIDE + 1,
    sum: 'sum = c[y * N + x]; for (int k = 0; k < N; k++) sum += a[y * N + k] * b[k * N + x];',
  },
  filter: {
    names: ['image', 'weights', 'result'],
    first: TAPS ** 2,
    sum: `for (int k = 0; k < ${TAPS ** 2}; k++) sum += weights[k] * image[y * N + x];`,
  },
  // Only the first element of a transform is a plain sum, and only that one is checked.
  fft: {
    names: ['signal', 'twiddles', 'spectrum'],
    first: SIDE ** 2,
    sum: 'for (int k = 0; k < N * N; k++) sum += signal[2 * k];',
  },
};

const TIMINGS = [
  'sync=none',
  'sync=each&wait=spin&hostwork=1',
  'submit=one&backlog=3&include=download',
  'include=device,download',
  'include=allocate&backlog=2&warmup=off',
  'include=compile,upload',
  'kernel=cpu',
];

export const LISTING_QUERIES = Object.keys(WORK).flatMap((workload) =>
  TIMINGS.map((timing) => `workload=${workload}&size=${SIDE}&taps=${TAPS}&${timing}`),
);

function cProgram({ scenario: { workload, kernel }, code }, { head, define, start, read, gpuMs }) {
  const { names, sum } = WORK[workload];
  const type = workload === 'muladd' ? 'int' : 'float';
  const output = names.at(-1);
  const parameters = (space) => names.map((name) => `${space} ${type} *${name}`).join(', ');
  const body = `const int N = ${SIDE}; ${type} sum = 0; ${sum} ${output}[y * N + x] = sum;`;
  const onCpu = kernel === 'cpu';
  const cpuKernel = `void ${workload}(${parameters('')}) { for (int y = 0; y < ${SIDE}; y++) for (int x = 0; x < ${SIDE}; x++) { ${body} } }`;
  return `${head}
#include <cstdio>
#include <ctime>
#include <vector>
${onCpu ? cpuKernel : define(workload, parameters, body)}
void keepBusy(double ms) { for (clock_t from = clock(); 1e3 * (clock() - from) / CLOCKS_PER_SEC < ms;); }
void launchOtherWork() {}
int main() {
${names.map((name) => `std::vector<${type}> all_${name}(2 * ${SIDE ** 2}, 1); ${type} *host_${name} = all_${name}.data();`).join('\n')}
${onCpu ? names.map((name) => `${type} *${name} = host_${name};`).join('\n') : start}
${code}
${onCpu ? '' : read(output)}
printf("[%f, %f, %f, %f]", cpuMs, wallMs, ${onCpu ? 'wallMs' : gpuMs}, double(host_${output}[0]));
}`;
}

const OPENCL = {
  head: '#define CL_TARGET_OPENCL_VERSION 120\n#include <CL/cl.h>',
  define: (name, parameters, body) =>
    `const char *source = "kernel void ${name}(${parameters('global')}) { int x = get_global_id(0), y = get_global_id(1); ${body} }";`,
  start:
    'cl_platform_id platform; cl_device_id device; clGetPlatformIDs(1, &platform, NULL); clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);',
  read: (output) =>
    `if (clEnqueueReadBuffer(queue, ${output}, CL_TRUE, 0, 4, host_${output}, 0, NULL, NULL)) return 1;`,
  gpuMs: 'gpuMs',
};

const CUDA = {
  head: '#include <cufft.h>',
  define: (name, parameters, body) =>
    `__global__ void ${name}(${parameters('')}) { int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y; ${body} }`,
  start: '',
  read: (output) =>
    `if (cudaMemcpy(host_${output}, ${output}, 4, cudaMemcpyDeviceToHost) || cudaGetLastError()) return 1;`,
  gpuMs: 'spanMs',
};

function pythonProgram({ scenario: { workload, kernel }, code }) {
  const { names } = WORK[workload];
  const shapeOf = (name) =>
    workload !== 'filter'
      ? `${SIDE}, ${SIDE}`
      : name === 'weights'
        ? `1, 1, ${TAPS}, ${TAPS}`
        : `1, 1, ${SIDE}, ${SIDE}`;
  const prefix = kernel === 'cpu' ? '' : 'host_';
  return `import time, torch, torch.nn.functional as F
def keep_busy(ms):
    until = time.perf_counter() + ms / 1e3
    while time.perf_counter() < until: pass
def launch_other_work(): pass
${names
  .slice(0, -1)
  .map(
    (name) =>
      `${prefix}${name} = torch.ones(${shapeOf(name)}${workload === 'fft' ? ', dtype=torch.cfloat' : ''})`,
  )
  .join('\n')}
${code}
print([cpu_ms, wall_ms, ${kernel === 'cpu' ? 'wall_ms' : 'span_ms'}, ${names.at(-1)}.flatten()[0].real.item()])`;
}

const RUNNERS = {
  OpenCL: (listing) =>
    shell(
      'c++ -O2 listing.cpp -lOpenCL -o listing && ./listing',
      folderWith('listing.cpp', cProgram(listing, OPENCL)),
    ),
  CUDA: (listing) =>
    shell(
      'nvcc -arch=native listing.cu -lcufft -o listing && ./listing',
      folderWith('listing.cu', cProgram(listing, CUDA)),
    ),
  PyTorch: (listing) =>
    shell('python3 listing.py', folderWith('listing.py', pythonProgram(listing))),
};

/** Throws unless the listing runs, gives the right output, and reads its clocks. */
export async function runListing(name, listing) {
  const [cpuMs, wallMs, gpuMs, first] = JSON.parse(await RUNNERS[name](listing));
  const expected = WORK[listing.scenario.workload].first;
  if (Math.abs(first - expected) > 1e-3 * expected)
    throw new Error(`The output is ${first}, not ${expected}.`);
  if (!(cpuMs >= 0 && wallMs > 0 && gpuMs > 0))
    throw new Error(`The clocks read ${cpuMs}, ${wallMs} and ${gpuMs} ms.`);
}
