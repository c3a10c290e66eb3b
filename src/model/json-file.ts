// What every JSON file that the lab reads has in common: a size limit, a format name and a version.
import * as v from 'valibot';
import { InputError, messageOf } from './input-error';
import { formatBytes } from './units';

export const MAX_FILE_BYTES = 64e6;

export async function readJson(file: Blob): Promise<unknown> {
  if (file.size > MAX_FILE_BYTES) {
    throw new InputError(
      `It is ${formatBytes(file.size)}, and the limit is ${formatBytes(MAX_FILE_BYTES)}.`,
    );
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (bytes.length === 0) throw new InputError('It is empty.');
  // Windows PowerShell redirects output as UTF-16. Decoding drops any byte-order mark.
  const encoding = { 0xff: 'utf-16le', 0xfe: 'utf-16be' }[bytes[0]!] ?? 'utf-8';
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new InputError('It is not JSON: it is not Unicode text.');
  }
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`It is not JSON, or it has been cut short (${messageOf(error)}).`);
  }
}

export const isFormat = (format: string, data: unknown): data is { version: number } =>
  v.is(v.object({ format: v.literal(format), version: v.number() }), data);

export interface FileKind<Schema> {
  format: string;
  version: number;
  /** Finishes "It is not a Three Clocks …". */
  name: string;
  schema: Schema;
}

export function parseAs<Schema extends v.GenericSchema>(
  kind: FileKind<Schema>,
  data: unknown,
): v.InferOutput<Schema> {
  if (!isFormat(kind.format, data)) throw new InputError(`It is not a Three Clocks ${kind.name}.`);
  if (data.version > kind.version) {
    throw new InputError(
      `It is version ${data.version}, from a newer release. This one reads version ${kind.version}.`,
    );
  }
  return parseOrExplain(kind.schema, data);
}

export function parseOrExplain<Schema extends v.GenericSchema>(
  schema: Schema,
  data: unknown,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, data, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw new InputError(
    `It is damaged at ${v.getDotPath(issue) ?? 'its top level'}: ${issue.message.slice(0, 200)}`,
  );
}
