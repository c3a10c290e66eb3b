import type { DeviceInfo } from './device';

const VENDOR_NAMES = new Map([
  ['nvidia', 'NVIDIA'],
  ['amd', 'AMD'],
  ['arm', 'Arm'],
]);

const capitalise = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

/** As much of a name as the browser gives. */
export function deviceName({ vendor, architecture, description, software }: DeviceInfo): string {
  if (software) return 'Software GPU (it runs on the CPU)';
  if (description) return description;
  if (!vendor) return 'Unnamed GPU';
  const maker = VENDOR_NAMES.get(vendor) ?? capitalise(vendor);
  return [maker, capitalise(architecture), 'GPU'].filter(Boolean).join(' ');
}

export const isCuda = ({ api }: DeviceInfo): boolean => api === 'cuda';
