// The offer to watch a launch from inside. The player is loaded when its button is pressed.
import { useRef, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { describeSource } from '../../analysis/readings/origin';
import type { Picture } from '../../model/run/experiment';
import type { Run } from '../../model/run/run';
import type { Inside } from '../../model/run/workgroup-order';
import { isOnRecordings } from '../../state/instrument/device';
import { lookInside } from '../../state/instrument/inside';
import { isBusy, useRunner } from '../../state/instrument/runner';
import { useInstrument } from '../../state/instrument/store';
import { lazyPart } from '../shared/lazyPart';
import { useKeys } from '../shared/useKeys';
import './inside.css';

const OrderPlayer = lazyPart(async () => (await import('./OrderPlayer')).OrderPlayer);

interface InsideGpuProps {
  run: Run;
  recordingKey: string;
  picture?: Picture;
  onSlide?: boolean;
  /** On show until the player takes its place. */
  children?: ReactNode;
}

/** Give it a `key` that changes with the run. */
export function InsideGpu({ run, recordingKey, picture, onSlide, children }: InsideGpuProps) {
  const [seen, setSeen] = useState<{ inside: Inside; origin: string } | null>(null);
  const button = useRef<HTMLButtonElement>(null);
  const [isLooking, setIsLooking] = useState(false);
  const busy = useRunner(({ state }) => isBusy(state) || state === 'confirming');

  async function look() {
    if (busy) return;
    setIsLooking(true);
    const inside = await lookInside(recordingKey, run.scenario, picture);
    const { device, recordings } = useInstrument.getState();
    const recorded = isOnRecordings(device) && recordings[recordingKey]?.takes[0]!.runs[0];
    // An order may have been recorded later than the runs beside it, so their date is left out.
    const origin = recorded ? describeSource(recorded) : 'From this device';
    setSeen(inside && { inside, origin });
    setIsLooking(false);
  }
  function close() {
    // The player is about to go, and would take the keyboard's focus with it.
    flushSync(() => setSeen(null));
    if (!onSlide) button.current?.focus();
  }
  const order = seen && 'dispatches' in seen.inside ? seen.inside : null;
  useKeys(onSlide && !order ? { p: () => void look() } : {});

  if (order)
    return <OrderPlayer order={order} origin={seen!.origin} onSlide={onSlide} onClose={close} />;
  return (
    <>
      {children}
      <div className="row inside-offer">
        <button
          type="button"
          className="compact"
          aria-disabled={busy}
          ref={button}
          onClick={() => void look()}
        >
          Look inside the GPU
        </button>
        <output className="soft small">
          {isLooking
            ? 'Following the workgroups…'
            : seen && 'absent' in seen.inside
              ? seen.inside.absent
              : 'Watch the workgroups fill the output in.'}
        </output>
      </div>
    </>
  );
}
