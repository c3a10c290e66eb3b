import type { Picture } from '../model/experiment';
import type { Scenario } from '../model/scenario';
import coffeeUrl from '../workloads/filter/coffee.jpg';

let coffee: Picture | null = null;

async function loadGrey(url: string): Promise<Picture> {
  const image = new Image();
  image.src = url;
  await image.decode().catch(() => {
    throw new Error('The picture for the filter could not be loaded. Check the connection.');
  });
  const { naturalWidth: width, naturalHeight: height } = image;
  const context = new OffscreenCanvas(width, height).getContext('2d', {
    willReadFrequently: true,
  })!;
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  // Rec. 709 luma.
  const grey = new Uint8ClampedArray(width * height).map(
    (_, i) => 0.2126 * data[4 * i]! + 0.7152 * data[4 * i + 1]! + 0.0722 * data[4 * i + 2]!,
  );
  return { width, height, grey };
}

/** The picture that these scenarios filter, if any does. */
export async function pictureFor(scenarios: readonly Scenario[]): Promise<Picture | null> {
  if (!scenarios.some(({ workload }) => workload === 'filter')) return null;
  return (coffee ??= await loadGrey(coffeeUrl));
}
