// Faults to inject into the measuring worker. Each is sent as text, so it can use nothing outside it.

/** Rewrites timestamps as they are read back. `how` names the damage. */
export function damageStamps(how) {
  const mask = (stamps) => stamps.forEach((stamp, i) => (stamps[i] = stamp & ~0xffffn));
  // The first pair is the backlog's, so the launches' stamps start at index 2.
  const damage = {
    mask,
    keepAndMask(stamps) {
      (globalThis.exactStamps ??= []).push(stamps.slice());
      mask(stamps);
    },
    zero: (stamps) => stamps.fill(0n),
    oneBackwards: (stamps) => ([stamps[4], stamps[5]] = [stamps[5] + 1n, stamps[4]]),
    tooLong: (stamps) => stamps.forEach((stamp, i) => (stamps[i] = stamp * 100n)),
    tooShort: (stamps) => stamps.forEach((stamp, i) => (stamps[i] = stamp / 1000n)),
    overlapping: (stamps) =>
      stamps.forEach(
        (_, i) => (stamps[i] = 2n ** 60n + BigInt((i >> 1) + 5 * (i % 2)) * 1_000_000n),
      ),
  }[how];
  const holdsStamps = new WeakSet();
  const { copyBufferToBuffer } = GPUCommandEncoder.prototype;
  GPUCommandEncoder.prototype.copyBufferToBuffer = function (source, offset, target, ...rest) {
    if (source.usage & GPUBufferUsage.QUERY_RESOLVE) holdsStamps.add(target);
    return copyBufferToBuffer.call(this, source, offset, target, ...rest);
  };
  const { getMappedRange } = GPUBuffer.prototype;
  GPUBuffer.prototype.getMappedRange = function (...range) {
    const bytes = getMappedRange.apply(this, range);
    if (holdsStamps.has(this)) damage(new BigUint64Array(bytes));
    return bytes;
  };
}

/** Puts a bug into every kernel whose text holds `from`. */
export function breakKernel([from, to]) {
  const { createShaderModule } = GPUDevice.prototype;
  GPUDevice.prototype.createShaderModule = function ({ code }) {
    return createShaderModule.call(this, { code: code.replace(from, to) });
  };
}

export function withoutTimestamps() {
  const { get } = Object.getOwnPropertyDescriptor(GPUAdapter.prototype, 'features');
  Object.defineProperty(GPUAdapter.prototype, 'features', {
    get() {
      return new Set([...get.call(this)].filter((name) => name !== 'timestamp-query'));
    },
  });
}

export function withoutAdapter() {
  GPU.prototype.requestAdapter = async () => null;
}

/** An adapter that says nothing about itself, and so must be treated as real hardware. */
export function namelessAdapter() {
  Object.defineProperty(GPUAdapter.prototype, 'info', {
    get: () => ({ vendor: '', architecture: '', description: '', isFallbackAdapter: false }),
  });
}

/**
 * Makes launches really take longer, by running their dispatch several times. Each output check
 * moves on to the next of `repeats`, so this shapes how the samples differ.
 */
export function repeatDispatches(repeats) {
  let checks = 0;
  const { mapAsync } = GPUBuffer.prototype;
  GPUBuffer.prototype.mapAsync = function (...rest) {
    if (this.label === 'reading back') checks++;
    return mapAsync.apply(this, rest);
  };
  const { dispatchWorkgroups } = GPUComputePassEncoder.prototype;
  GPUComputePassEncoder.prototype.dispatchWorkgroups = function (...groups) {
    for (let i = 0; i < repeats[checks % repeats.length]; i++)
      dispatchWorkgroups.apply(this, groups);
  };
}

/** Notes what the worker asks WebGPU to make, in `globalThis.made`. It changes nothing. */
export function watchCreations() {
  globalThis.made = { shaders: [], outputs: 0 };
  const { createShaderModule, createBuffer } = GPUDevice.prototype;
  GPUDevice.prototype.createShaderModule = function (descriptor) {
    globalThis.made.shaders.push(descriptor.code);
    return createShaderModule.call(this, descriptor);
  };
  GPUDevice.prototype.createBuffer = function (descriptor) {
    if (descriptor.label === 'the output') globalThis.made.outputs++;
    return createBuffer.call(this, descriptor);
  };
}
