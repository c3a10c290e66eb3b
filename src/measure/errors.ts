// Only an error's name and message cross from the worker to the page, so the name is the kind.

/** The learner pressed Stop. */
export class Stopped extends Error {
  override name = 'Stopped';
}

/** The browser has WebGPU but gave no adapter or no device. */
export class NoAdapter extends Error {
  override name = 'NoAdapter';
}

/** A buffer could not be had. A smaller size may still work. */
export class OutOfMemory extends Error {
  override name = 'OutOfMemory';
}
