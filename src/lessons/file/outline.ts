// Cuts a lesson's Markdown into its head, its headings, its fenced blocks and the prose between them.
import type { Code, Nodes, RootContent } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { quote } from '../../model/text/input-error';
import { listOf } from '../../model/text/units';
import { withPlainLineEnds } from '../../model/text/line-ends';
import { READERS, type KeyedKind } from './readers';
import type { LineError, Lines } from './types';

export interface Part {
  kind: 'heading' | 'prose' | 'notes' | KeyedKind;
  /** A heading's words, prose as Markdown, or what stands between a block's fences. */
  text: string;
  lines: Lines;
}

/** A picture that is not in the file. */
export interface LinkedPicture {
  url: string;
  line: number;
}

export interface Outline {
  head: { text: string; line: number } | null;
  parts: Part[];
  pictures: LinkedPicture[];
  errors: LineError[];
  warnings: LineError[];
}

const HEAD = /^(\s*)---[^\S\n]*\n(.*?)\n?(?<=\n)---[^\S\n]*(?=\n|$)/s;
const COMMENT = /<!--.*?(-->|$)/gs;
const KINDS = [...Object.keys(READERS), 'notes'];
const OPENS_BLOCK = new RegExp(`^\`{3,}(${KINDS.join('|')})\\s*$`, 'im');

/** Editors differ in their line ends, and some put a byte-order mark first. */
export const plainText = (text: string): string => withPlainLineEnds(text.replace(/^\ufeff/, ''));

const linesOf = ({ position }: Nodes): Lines => [position!.start.line, position!.end.line];
const offsetsOf = ({ position }: Nodes) =>
  [position!.start.offset!, position!.end.offset!] as const;
const wordOf = ({ lang }: Code) => lang?.toLowerCase() ?? '';

function* nodesIn(root: Nodes): Generator<Nodes> {
  // A list can be nested deeper than the call stack goes.
  const waiting = [root];
  for (let node; (node = waiting.pop());) {
    yield node;
    if ('children' in node) for (const child of node.children.toReversed()) waiting.push(child);
  }
}

const wordsIn = (node: Nodes) =>
  [...nodesIn(node)]
    .map((one) => ('value' in one ? one.value.replace(COMMENT, '') : ''))
    .join('')
    .trim();

function isUnclosed(code: Code, source: string): boolean {
  const written = source.slice(...offsetsOf(code));
  if (!/^\s*(```|~~~)/.test(written)) return false;
  // With its own closing fence missing, code ends at that of the next block.
  return !/\n[\s>]*(`{3,}|~{3,})\s*$/.test(written) || OPENS_BLOCK.test(code.value);
}

/** Students are shown prose as it stands, so a block that has been taken for code would give its answer away. */
function whyNotCode(code: Code, source: string): string | null {
  if (KINDS.includes(wordOf(code)))
    return `A ${wordOf(code)} block cannot stand inside a list or a quotation. Remove its indent.`;
  if (isUnclosed(code, source))
    return 'These backticks open code that is not closed. Close it, or see if a block above has lost its first line.';
  const isNamedSecret = /^(note|rubric|answer|solution)s?$/.test(wordOf(code));
  if (!isNamedSecret && !/^\s*(question|rubric|solution):\s/m.test(code.value)) return null;
  return `This looks like a block, but students would see it as code. Start it with three backticks and one of ${listOf(KINDS, 'or')}.`;
}

/** The Markdown of one paragraph, list or the like. Comments are the author's own, and are left out. */
function proseOf(top: RootContent, source: string, outline: Outline): string {
  let [from] = offsetsOf(top);
  let markdown = '';
  for (const node of nodesIn(top)) {
    const [line] = linesOf(node);
    const warn = (message: string) => outline.warnings.push({ line, message });
    const problem = node.type === 'code' && whyNotCode(node, source);
    if (problem) outline.errors.push({ line, message: problem });
    if (node.type === 'paragraph' && /^#\p{Lu}/u.test(source.slice(...offsetsOf(node))))
      warn('This starts no step. A heading needs a space after its #.');
    if (node.type === 'html') {
      const [start, end] = offsetsOf(node);
      const kept = source.slice(start, end).replace(COMMENT, '');
      if (kept.trim()) warn('HTML is shown as plain text.');
      markdown += source.slice(from, start) + kept;
      from = end;
    }
    if (node.type === 'image' && !/^data:image\/(png|jpeg|gif|webp);base64,/i.test(node.url))
      outline.pictures.push({ url: node.url, line });
    if (node.type === 'link' && !/^(https?:|mailto:|#)/i.test(node.url))
      warn(`${quote(node.url)} is not a web or mail address, so it cannot be a link.`);
  }
  return markdown + source.slice(from, offsetsOf(top)[1]);
}

function blockOf(code: Code, source: string, { errors }: Outline): Part {
  const lines = linesOf(code);
  const kind = wordOf(code) as Part['kind'];
  if (isUnclosed(code, source)) {
    const message = `This ${kind} block is not closed. End it with a line of three backticks.`;
    errors.push({ line: lines[0], message });
  }
  return { kind, text: code.value, lines };
}

export function outlineOf(fileText: string): Outline {
  const text = plainText(fileText);
  const [whole = '', before = '', headText] = HEAD.exec(text) ?? [];
  // Blank lines stand in for the head, so that the rest keeps its line numbers.
  const source = whole.replace(/[^\n]/g, '') + text.slice(whole.length);
  const head = headText === undefined ? null : { text: headText, line: before.split('\n').length };
  const outline: Outline = { head, parts: [], pictures: [], errors: [], warnings: [] };
  const { parts } = outline;
  for (const node of fromMarkdown(source).children) {
    const lines = linesOf(node);
    if (node.type === 'heading' && node.depth === 1)
      parts.push({ kind: 'heading', text: wordsIn(node), lines });
    else if (node.type === 'code' && KINDS.includes(wordOf(node)))
      parts.push(blockOf(node, source, outline));
    else {
      const markdown = proseOf(node, source, outline);
      if (markdown.trim() === '') continue;
      const last = parts.at(-1);
      if (last?.kind !== 'prose') parts.push({ kind: 'prose', text: markdown, lines });
      else
        Object.assign(last, {
          text: `${last.text}\n\n${markdown}`,
          lines: [last.lines[0], lines[1]],
        });
    }
  }
  return outline;
}
