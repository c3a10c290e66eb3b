import { formatLabLink } from '../../model/link/link';
import type { Scenario } from '../../model/scenario/scenario';
import { countOf } from '../../model/text/units';
import { reenact } from '../../state/check/reenact';
import { castingsOf, keyOf, type Script } from '../../state/check/reenactment-plan';
import { useCheck } from '../../state/check/store';
import { useDevice } from '../../state/instrument/device';
import { isBusy, stop, useRunner } from '../../state/instrument/runner';
import { preferRecordings } from '../../state/instrument/source';
import { RunStatus } from '../controls/RunButton';
import { RunnerNotice } from '../instruments/RunnerNotice';
import { Bars } from './Bars';
import { describeOutcome } from './outcome';

function LabLink({ title, scenario }: { title: string; scenario: Scenario }) {
  // The Lab chooses its own number of samples.
  const inLab: Scenario = { ...scenario, repeats: 'auto' };
  return (
    <a href={formatLabLink({ scenario: inLab, sweep: null, race: null })}>
      Open in the Lab<span className="unseen">: {title}</span>
    </a>
  );
}

const describeGuess = (turns: number) =>
  `The code does not say how many turns a loop takes, so we assume ${turns}.`;

const describeLowering = (to: number) =>
  `To keep the run short and safe, each loop was cut to at most ${countOf(to, 'turn')}.`;

/** `place` tells apart two stopwatches with the same steps, so that only one shows the progress. */
export function ReenactmentCard({ script, place }: { script: Script; place: number }) {
  const { sides, unshown, isWorthRunning, guessedTurns } = script;
  const { unavailable, prefersRecordings } = useDevice((device) => device);
  const done = useCheck(({ reenactments }) => reenactments[keyOf(script)]);
  const isAsked = useCheck(({ reenacting }) => reenacting === place);
  const busy = useRunner(({ state }) => isBusy(state)) && isAsked;
  const [casting] = castingsOf(script);
  if (!casting) return <p className="card soft">The Lab cannot run this stopwatch’s steps.</p>;

  const canRun = isWorthRunning && !unavailable;
  const shown = canRun ? done : undefined;
  const { loweredTo } = shown ?? casting;
  function run() {
    if (prefersRecordings) preferRecordings(false);
    reenact(script, place);
  }
  return (
    <div className="card reenactment">
      <div className="row">
        <h3 className="grow">The same steps{canRun ? ', run on your GPU' : ', in the Lab'}</h3>
        {canRun && (
          <button
            type="button"
            className={shown ? undefined : 'primary'}
            onClick={busy ? stop : run}
          >
            {busy ? 'Stop' : shown ? 'Re-enact it again' : 'Re-enact it'}
          </button>
        )}
      </div>
      <p className="soft">
        {canRun &&
          'The lab’s matrix multiply stands in for your kernel, so the times are not those of your program. '}
        {isWorthRunning &&
          unavailable &&
          `Nothing can be measured here, so there are no times. The Lab plays these steps on a model. ${unavailable} `}
        {unshown.join(' ')} {guessedTurns && describeGuess(guessedTurns)}{' '}
        {loweredTo && describeLowering(loweredTo)}
      </p>
      {isAsked && <RunStatus />}
      {isAsked && <RunnerNotice />}
      <div className={shown ? 'sides' : 'sides row'}>
        {sides.map(({ title, clock }, i) => (
          <div key={title} role="group" aria-label={title} className="side">
            <p className="row">
              <b>{title}</b>
              <LabLink title={title} scenario={shown?.runs[i]!.scenario ?? casting.scenarios[i]!} />
            </p>
            {shown && <Bars run={shown.runs[i]!} clock={clock} beside={shown.runs} />}
          </div>
        ))}
      </div>
      <output>{shown && describeOutcome(sides, shown.runs)}</output>
    </div>
  );
}
