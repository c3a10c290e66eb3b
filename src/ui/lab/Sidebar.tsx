import { formatLessonLink } from '../../model/link';
import { changedKeys, DEFAULT_SCENARIO } from '../../model/scenario';
import type { SettingKey } from '../../model/settings';
import { stopOfferingPrimer, useIsNewcomer } from '../../state/first-visit';
import { changeScenario, runLab, useLab } from '../../state/lab';
import { RunButton } from '../controls/RunButton';
import { SettingControl } from '../controls/SettingControl';

const WORK: SettingKey[] = ['workload', 'size', 'tile', 'kernel'];
const MORE_WORK: SettingKey[] = ['taps', 'weights', 'picture', 'inputs'];
const TIMING: SettingKey[] = ['sync', 'iterations'];
const MORE_TIMING: SettingKey[] = [
  'wait',
  'include',
  'warmup',
  'submit',
  'backlog',
  'hostwork',
  'tick',
  'repeats',
];

function Controls({ names, helped }: { names: SettingKey[]; helped?: boolean }) {
  const scenario = useLab(({ setup }) => setup.scenario);
  return names.map((name) => (
    <SettingControl
      key={name}
      name={name}
      helped={helped}
      scenario={scenario}
      onChange={changeScenario}
    />
  ));
}

/** Folded controls can still shape a result, so the fold says how many are in use. */
function Fold({ title, names }: { title: string; names: SettingKey[] }) {
  const scenario = useLab(({ setup }) => setup.scenario);
  const inUse = changedKeys(DEFAULT_SCENARIO, scenario).filter((key) => names.includes(key)).length;
  return (
    <details>
      <summary className="soft">
        {title}
        {inUse > 0 && <b> · {inUse} in use</b>}
      </summary>
      <div className="fold">
        <Controls names={names} helped />
      </div>
    </details>
  );
}

function PrimerOffer() {
  if (!useIsNewcomer()) return null;
  return (
    <p className="row small primer-offer">
      <span className="grow">
        New to GPUs? <a href={formatLessonLink('primer')}>Two-minute primer</a>
      </span>
      <button
        type="button"
        className="quiet"
        aria-label="Hide the offer of a primer"
        onClick={stopOfferingPrimer}
      >
        ×
      </button>
    </p>
  );
}

export function Sidebar() {
  return (
    <section className="sidebar" aria-label="Controls">
      <div className="sidebar-controls">
        <h2>The work</h2>
        <Controls names={WORK} />
        <Fold title="More about the work" names={MORE_WORK} />
        <h2>How you time it</h2>
        <Controls names={TIMING} />
        <Fold title="More ways to time it" names={MORE_TIMING} />
      </div>
      <PrimerOffer />
      <RunButton onRun={runLab} />
    </section>
  );
}
