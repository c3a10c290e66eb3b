// Every change to the code in the box. Opening other code starts a new draft, and keeps what was typed.
import { applyFix } from '../../check/apply-fix';
import type { Answer, Api, Fix } from '../../check/report';
import { decodeCode, MAX_CODE_FILE_BYTES } from '../../formats/code-file';
import { withPlainLineEnds } from '../../model/text/line-ends';
import { InputError, quote } from '../../model/text/input-error';
import { address } from '../shell/address';
import { isWorthKeeping, newDraft, NO_CODE, readDrafts, storedDrafts } from './draft';
import type { Code, Draft } from './draft';
import { useCheck } from './store';

/** A paste that is too long to check could fill the storage that lessons and results share. */
const isStorable = ({ text }: Code) => text.length <= MAX_CODE_FILE_BYTES;

function save(changed: Draft): void {
  // A reload opens the draft that was used last, so no two may have the same time.
  const usedAtMs = Math.max(Date.now(), useCheck.getState().draft.usedAtMs + 1);
  const draft = { ...changed, usedAtMs };
  useCheck.setState({ draft, fileProblem: null });
  if (isStorable(draft.code)) storedDrafts.put(draft.id, draft);
}

/** Once the code differs from the link's, a reload must not open that link again over it. */
function leaveLink(): void {
  if (/^#\/?check\b/i.test(address.fragment())) address.write({ fragment: '#/check' }, 'replace');
}

function change(part: Partial<Code>, typed = false): void {
  const { draft } = useCheck.getState();
  save({ ...draft, code: { ...draft.code, ...part }, isTyped: draft.isTyped || typed });
  leaveLink();
}

export function typeCode(text: string): void {
  if (text === useCheck.getState().draft.code.text) return;
  useCheck.setState({ applied: [] });
  // What was said of one program is not true of the next.
  change(text.trim() === '' ? { ...NO_CODE, text } : { text }, true);
}

export const chooseApi = (api: Api | null): void => change({ api });

/** Null takes an answer back. */
export function answer(call: string, given: Answer | null): void {
  const { [call]: _replaced, ...others } = useCheck.getState().draft.code.answers;
  change({ answers: given ? { ...others, [call]: given } : others });
}

/** A fix holds offsets into the text that was checked, so it is dropped if that has since changed. */
export function apply(fix: Fix, checkedText: string): void {
  const { draft, applied } = useCheck.getState();
  if (draft.code.text !== checkedText) return;
  useCheck.setState({ applied: [...applied, { summary: fix.summary, textBefore: checkedText }] });
  change({ text: applyFix(checkedText, fix) });
}

export function undoFix(): void {
  const { applied } = useCheck.getState();
  if (applied.length === 0) return;
  useCheck.setState({ applied: applied.slice(0, -1) });
  change({ text: applied.at(-1)!.textBefore });
}

function switchTo(next: Draft): void {
  // Another tab may have typed into the draft that is about to be dropped.
  readOtherTabs();
  const { draft, earlier } = useCheck.getState();
  const isKept = isWorthKeeping(draft);
  if (!isKept) storedDrafts.remove([draft.id]);
  useCheck.setState({
    earlier: [...(isKept ? [draft] : []), ...earlier.filter(({ id }) => id !== next.id)],
    applied: [],
    outcome: null,
  });
  save(next);
}

export function openLinkedCode(code: Code): void {
  const plain = { ...code, text: withPlainLineEnds(code.text) };
  // A reload follows the link again.
  if (JSON.stringify(plain) !== JSON.stringify(useCheck.getState().draft.code))
    switchTo(newDraft(plain));
}

export function openDraft(draft: Draft): void {
  switchTo(draft);
  leaveLink();
}

export const openText = (name: string, text: string): void =>
  openDraft(newDraft({ ...NO_CODE, text: withPlainLineEnds(text) }, name));

export function deleteEarlierDrafts(): void {
  storedDrafts.remove(useCheck.getState().earlier.map(({ id }) => id));
  useCheck.setState({ earlier: [] });
}

export async function openCodeFiles([file, ...others]: File[]): Promise<void> {
  if (!file) return;
  if (others.length > 0) {
    const fileProblem =
      'Open one file at a time here. The command `three-clocks check` takes many at once.';
    return useCheck.setState({ fileProblem });
  }
  try {
    // One byte over the limit is enough to refuse a file, however large it is.
    const bytes = await file.slice(0, MAX_CODE_FILE_BYTES + 1).arrayBuffer();
    const text = decodeCode(file.name, new Uint8Array(bytes));
    if (text.trim() === '') throw new InputError('It is empty.');
    openText(file.name, text);
  } catch (error) {
    const cause =
      error instanceof InputError ? error.message : 'It may be a folder, or have been moved.';
    useCheck.setState({ fileProblem: `${quote(file.name)} was not opened. ${cause}` });
  }
}

function readOtherTabs(): void {
  const { draft, earlier } = useCheck.getState();
  const stored = readDrafts();
  const same = stored.find(({ id }) => id === draft.id);
  const isChanged = same && JSON.stringify(same.code) !== JSON.stringify(draft.code);
  if (isChanged && same.usedAtMs >= draft.usedAtMs) useCheck.setState({ draft: same, applied: [] });
  // A draft that is too long to store is only in memory, and stays there.
  const unsaved = earlier.filter(({ code }) => !isStorable(code));
  const others = stored.filter(
    (one) => one !== same && isWorthKeeping(one) && !unsaved.some(({ id }) => id === one.id),
  );
  useCheck.setState({ earlier: [...unsaved, ...others] });
}

/** Follows what other tabs type, so that this one never writes older text back over it. */
export function followOtherTabs(): () => void {
  readOtherTabs();
  return storedDrafts.subscribe(readOtherTabs);
}
