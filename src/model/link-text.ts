import { InputError, quote } from './input-error';
import { formatBytes } from './units';

export const MAX_LINK_BYTES = 64_000;

/** Added by mail programs, course sites and social networks. */
const TRACKING_KEY =
  /^(utm_\w+|mc_[ce]id|_hs\w+|_gl?|_ga|(fb|g|d|ms|tw|tt|y)clid|[gw]braid|igshid|mkt_tok|ref|ref_src|si)$/;

export interface LinkText {
  /** `#/lessons/noise` gives `['lessons', 'noise']`. */
  path: string[];
  /** Keys in lower case; values decoded, with their case kept. */
  pairs: Map<string, string>;
}

function decode(text: string, key: string): string {
  try {
    return decodeURIComponent(text.replaceAll('+', ' '));
  } catch {
    throw new InputError(`${quote(key)} has a broken % code. The link may have been cut short.`);
  }
}

/** Splits a URL fragment, undoing what chat programs and documents do to the links in them. */
export function splitLink(fragment: string): LinkText {
  if (fragment.length > MAX_LINK_BYTES) {
    throw new InputError(
      `This link is ${formatBytes(fragment.length)} long. The limit is ${formatBytes(MAX_LINK_BYTES)}.`,
    );
  }
  const [pathText = '', ...parts] = fragment
    .replace(/^#/, '')
    .replace(/&(amp(;|%3b))+/gi, '&')
    // The punctuation of the sentence that held the link.
    .replace(/([.)\]>;!'"\s]|%2[029]|%3e){1,16}$/i, '')
    // A tracker may append its own "?" to a fragment that has one already.
    .split(/[?&]/);

  const pairs = new Map<string, string>();
  for (const part of parts.filter(Boolean)) {
    const [, keyText = part, valueText] = /^([^=]*)=(.*)$/s.exec(part) ?? [];
    const key = decode(keyText, keyText).trim().toLowerCase();
    if (TRACKING_KEY.test(key)) continue;
    if (valueText === undefined) {
      throw new InputError(`${quote(key)} has no value. The link may have been cut short.`);
    }
    const value = decode(valueText, key);
    const earlier = pairs.get(key);
    if (earlier !== undefined && earlier.toLowerCase() !== value.toLowerCase()) {
      throw new InputError(`${quote(key)} is given twice: ${quote(earlier)} and ${quote(value)}.`);
    }
    pairs.set(key, value);
  }
  return { path: pathText.toLowerCase().split('/').filter(Boolean), pairs };
}
