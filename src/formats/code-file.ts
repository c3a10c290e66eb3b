// A source file's bytes as text, for both Check my code and `three-clocks check`.
import { InputError } from '../model/text/input-error';
import { withPlainLineEnds } from '../model/text/line-ends';
import { formatBytes } from '../model/text/units';

export const MAX_CODE_FILE_BYTES = 1_000_000;

/** Notebooks are listed so that one in a class's folder is named, and not passed over in silence. */
export const CODE_ENDINGS = '.cu .cuh .c .cc .cpp .cxx .h .hpp .py .ipynb .js .mjs .ts'.split(' ');

/** Windows PowerShell writes UTF-16, with a mark at the start. Node has no reader that honours it. */
function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8';
}

export const textOfBytes = (bytes: Uint8Array): string =>
  withPlainLineEnds(new TextDecoder(encodingOf(bytes)).decode(bytes));

/** Throws an `InputError` whose message calls the file "It". */
export function decodeCode(name: string, bytes: Uint8Array): string {
  if (bytes.length > MAX_CODE_FILE_BYTES)
    throw new InputError(`It is over the limit of ${formatBytes(MAX_CODE_FILE_BYTES)}.`);
  if (/\.ipynb$/i.test(name))
    throw new InputError('It is a notebook. Export it as a Python script, and check that.');
  const text = textOfBytes(bytes);
  if (text.includes('\0'))
    throw new InputError('It is not plain text. If it is code, save it as UTF-8.');
  return text;
}
