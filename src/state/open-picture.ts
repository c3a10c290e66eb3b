import { InputError, messageOf } from '../model/input-error';
import { isSized } from '../model/scenario';
import { MAX_SIDE } from '../model/size';
import { formatCount } from '../model/units';
import { changeAndRun, useLab } from './lab';
import { toGrey, useOwnPicture } from './picture';
import { reset } from './runner';

const MAX_PIXELS = 100e6;
/** Where no size has been fitted yet: quick on any device, and large enough to recognise. */
const FIRST_PIXELS = 320 * 240;

/** A file's name can mislead, so its first bytes name the formats that browsers are known to refuse. */
async function formatOf(file: File): Promise<string> {
  const start = new TextDecoder('latin1').decode(await file.slice(0, 12).arrayBuffer());
  if (/^.{4}ftyp(hei[cxms]|mif1)/s.test(start)) return 'HEIC';
  if (/^(II\*|MM.\*)/s.test(start)) return 'TIFF';
  return (/\.(\w+)$/.exec(file.name)?.[1] ?? (file.type || 'this format')).toUpperCase();
}

async function decode(file: File) {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    // Loading reads only the header, so a huge picture is refused before it fills the memory.
    const loaded = await new Promise((done) => {
      image.onload = () => done(true);
      image.onerror = () => done(false);
    });
    const { naturalWidth: width, naturalHeight: height } = image;
    if (!loaded || width * height === 0) {
      throw new InputError(
        `This browser cannot decode it as ${await formatOf(file)}. Save it as JPEG or PNG, and try again.`,
      );
    }
    if (width * height > MAX_PIXELS) {
      throw new InputError(
        `It is ${formatCount(width)} × ${formatCount(height)} pixels, and the limit is ${MAX_PIXELS / 1e6} megapixels.`,
      );
    }
    const scale = Math.min(1, MAX_SIDE / Math.max(width, height));
    return toGrey(image, Math.ceil(width * scale), Math.ceil(height * scale));
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** Filters a picture whole: in its own proportions, with about as many pixels as the Lab had. */
export async function openPicture(file: File): Promise<void> {
  try {
    const picture = { ...(await decode(file)), id: crypto.randomUUID() };
    useOwnPicture.setState({ picture, name: file.name });
    const { scenario } = useLab.getState().setup;
    const keepsSize =
      scenario.workload === 'filter' && isSized(scenario) && scenario.picture !== 'own';
    const pixels = keepsSize ? scenario.size.width * scenario.size.height : FIRST_PIXELS;
    const scale = Math.min(1, Math.sqrt(pixels / (picture.width * picture.height)));
    const side = (length: number) => Math.max(1, Math.round(length * scale));
    useLab.setState({ chartTab: 'Output' });
    changeAndRun({
      workload: 'filter',
      picture: 'own',
      inputs: 'random',
      size: { width: side(picture.width), height: side(picture.height) },
    });
  } catch (error) {
    reset('failed', {
      message: `${file.name} cannot be filtered. ${messageOf(error)}`,
      offer: null,
    });
  }
}
