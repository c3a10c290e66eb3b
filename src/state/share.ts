// The link that an author is putting together. It outlives the dialog, as each step is set up in the Lab.
import { create } from 'zustand';
import { asOtherResult } from '../analysis/origin';
import { perLaunchMsOf } from '../analysis/throughput';
import { DOC_LIMITS, type DocStep } from '../model/doc';
import { decodeDoc, encodeDoc } from '../model/doc-codec';
import { InputError, messageOf } from '../model/input-error';
import { formatLabLink, parseLink, type LabSetup } from '../model/link';
import type { Run } from '../model/run';
import { identify, LAUNCH_KEYS, sameScenario } from '../model/scenario';
import { fittedToEachDevice } from '../model/suggest-sweep';
import { setPreference, usePreferences } from './preferences';

export type StepWords = Pick<DocStep, 'title' | 'question' | 'choices' | 'controls'>;

/** The step that follows the Lab's settings. */
interface OpenStep extends StepWords {
  fitsSize: boolean;
  attachesResult: boolean;
}

interface ShareState {
  kept: DocStep[];
  open: OpenStep;
  /** With steps kept, the link can end at the last of them. */
  includesOpen: boolean;
  /** Why steps from an earlier visit cannot be read. They are then left as they are in storage. */
  unreadable: string | null;
}

const NO_WORDS: StepWords = { title: '', question: '', choices: [], controls: null };
const USUAL_LAUNCH_MS = 5;

export const useShare = create<ShareState>(() => ({
  kept: [],
  open: { ...NO_WORDS, fitsSize: false, attachesResult: false },
  includesOpen: true,
  unreadable: null,
}));

const stored = usePreferences.getState().keptSteps;
if (stored) {
  decodeDoc(stored).then(
    ({ steps }) => useShare.setState(({ kept }) => ({ kept: [...steps, ...kept] })),
    (error: unknown) => useShare.setState({ unreadable: messageOf(error) }),
  );
}

export const changeOpenStep = (change: Partial<OpenStep>): void =>
  useShare.setState(({ open }) => ({ open: { ...open, ...change } }));

export function setKeptSteps(kept: DocStep[]): void {
  useShare.setState({ kept });
  if (useShare.getState().unreadable) return;
  const store = async () => {
    const packed = kept.length ? await encodeDoc({ steps: kept }) : '';
    // A step that is over a limit is still being edited. Stored, it would never open again.
    if (packed) await decodeDoc(packed);
    if (useShare.getState().kept === kept) setPreference('keptSteps', packed);
  };
  store().catch(() => {});
}

export function keepStep(step: DocStep): void {
  setKeptSteps([...useShare.getState().kept, step]);
  changeOpenStep({ ...NO_WORDS, controls: step.controls });
}

/** A result is attached only if it is of these very settings. */
export const isResultOf = (setup: LabSetup, run: Run | null): run is Run =>
  run !== null && sameScenario(run.scenario, setup.scenario);

export function fitted(setup: LabSetup, run: Run | null): LabSetup {
  const sameLaunch =
    run && identify(LAUNCH_KEYS, run.scenario) === identify(LAUNCH_KEYS, setup.scenario);
  return fittedToEachDevice(setup, (sameLaunch ? perLaunchMsOf(run)?.ms : null) ?? USUAL_LAUNCH_MS);
}

export function stepOf(
  { fitsSize, attachesResult, ...words }: OpenStep,
  setup: LabSetup,
  run: Run | null,
): DocStep {
  return {
    ...words,
    setup: fitsSize ? fitted(setup, run) : setup,
    result: attachesResult && isResultOf(setup, run) ? asOtherResult(run) : null,
  };
}

/** Settings alone make a plain link that can be typed. Anything more goes in `doc`. */
export async function fragmentOf(drafts: DocStep[]): Promise<string> {
  const steps = drafts.map((step) => ({
    ...step,
    choices: step.choices.filter((choice) => choice.trim()),
  }));
  if (
    steps.some(
      ({ choices }) =>
        choices.length > DOC_LIMITS.choices ||
        choices.some(({ length }) => length > DOC_LIMITS.choice),
    )
  ) {
    throw new InputError(
      `A step can offer ${DOC_LIMITS.choices} answers, of up to ${DOC_LIMITS.choice} characters each.`,
    );
  }
  const { setup, title, question, choices, controls, result } = steps[0]!;
  const plain =
    steps.length === 1 && !title && !question && !choices.length && !controls && !result;
  const fragment = formatLabLink(
    setup,
    plain ? null : { packed: await encodeDoc({ steps }), step: 0 },
  );
  // Reading it back refuses a link that is over a limit, before a class is sent it.
  parseLink(fragment);
  return fragment;
}
