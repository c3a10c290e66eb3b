import { pictureSourceOf, workloadOf } from '../../workloads/catalogue';
import { inProportion, pixelsOf } from '../../model/scenario/picture-fit';
import {
  applies,
  checkScenario,
  hasOwnSteps,
  isReplacedBySteps,
} from '../../model/scenario/scenario';
import { parseSetting, settingOf, SETTINGS, STAGES } from '../../model/scenario/settings';
import type { SettingKey, SettingValues, Stage } from '../../model/scenario/settings';
import {
  describeSize,
  formatSize,
  isDimensions,
  type Dimensions,
  type Size,
} from '../../model/scenario/size';
import { understandSetting } from '../../model/text/typed-text';
import { useLab } from '../../state/lab/store';
import { timedStages } from '../../steps/outline';
import { lazyPart } from '../shared/lazyPart';
import { KernelControl, TilingControl } from './KernelControls';
import { offersChoice, offersValue, UNRECORDED_HELP } from '../../state/instrument/offers';
import { useControlOffers } from './ControlOffers';
import { Segmented } from './Segmented';
import { Slider } from './Slider';
import type { ControlProps } from './types';
import './controls.css';

const StepList = lazyPart(async () => (await import('../steps/StepList')).StepList);

const COUNTS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 3000, 5000, 10_000, 20_000];

const STOPS: Partial<Record<SettingKey, readonly (number | 'auto')[]>> = {
  iterations: COUNTS,
  backlog: [0, ...COUNTS],
  hostwork: [0, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000],
  tick: [0, 0.1, 1, 4, 10, 15.6, 100, 1000],
  repeats: ['auto', 1, 3, 5, 10, 20, 50, 100],
};

function useSizeStops(scenario: ControlProps['scenario']): readonly Dimensions[] {
  const own = useLab(({ ownPicture }) => ownPicture?.fileSize);
  const offered = useControlOffers().valuesOf('size') as Dimensions[] | null;
  if (offered) return offered;
  const { stops } = workloadOf(scenario).sizes;
  if (!own || pictureSourceOf(scenario) !== 'own') return stops;
  // The usual stops are widescreen, and would crop the learner's picture.
  const sizes = stops.map((stop) => inProportion(own, pixelsOf(stop)));
  return [...new Map(sizes.map((size) => [formatSize(size), size])).values()];
}

function SizeControl({ scenario, onChange }: ControlProps) {
  const stops = useSizeStops(scenario);
  return (
    <Slider<Size>
      label={SETTINGS.size.label}
      help={isDimensions(scenario.size) ? undefined : 'Run finds the size that takes this long.'}
      stops={stops}
      value={scenario.size}
      magnitude={(size) =>
        Math.sqrt(pixelsOf(isDimensions(size) ? size : stops[stops.length >> 1]!))
      }
      show={(size) => (isDimensions(size) ? describeSize(size) : formatSize(size))}
      understand={(text) => understandSetting('size', text)}
      parse={(text) => {
        const size = parseSetting('size', text, scenario);
        checkScenario({ ...scenario, size });
        return size;
      }}
      onChange={(size) => onChange({ size })}
    />
  );
}

/** The registry's first workloads are the ones that the lessons start from. */
const MAIN_WORKLOADS = 2;

function WorkloadControl({ scenario, onChange }: ControlProps) {
  const options = SETTINGS.workload.options.map(({ value, label }) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
  return (
    <select
      aria-label={SETTINGS.workload.label}
      className="workload"
      value={scenario.workload}
      onChange={({ target }) =>
        onChange({ workload: parseSetting('workload', target.value, scenario) })
      }
    >
      {options.slice(0, MAIN_WORKLOADS)}
      <optgroup label="More">{options.slice(MAIN_WORKLOADS)}</optgroup>
    </select>
  );
}

function IncludeControl({ scenario, onChange }: ControlProps) {
  const timed = timedStages(scenario);
  const { include } = scenario;
  const isImplied = (stage: Stage) => timed.includes(stage) && !include.includes(stage);
  const offered = useControlOffers().valuesOf('include')?.flat();
  const stages = STAGES.filter(
    (stage) => !offered || offered.includes(stage) || timed.includes(stage),
  );
  return (
    <fieldset className="control">
      <legend>{SETTINGS.include.label}</legend>
      <div className="row">
        {stages.map((stage) => (
          <label key={stage} className="tick-box">
            <input
              type="checkbox"
              checked={timed.includes(stage)}
              disabled={isImplied(stage)}
              onChange={() =>
                onChange({
                  include: STAGES.filter((one) => include.includes(one) !== (one === stage)),
                })
              }
            />
            {stage}
          </label>
        ))}
      </div>
      <p className="help">
        {SETTINGS.include.help}
        {STAGES.some(isImplied) && ' The greyed ones have to follow a step that you ticked.'}
      </p>
    </fieldset>
  );
}

function UnusedIterations() {
  const { label } = SETTINGS.iterations;
  return (
    <div className="control">
      <span>{label}</span>
      <input type="range" disabled aria-label={`${label} slider`} defaultValue={0} />
      <p className="help">Not in use: no loop in your steps follows this setting.</p>
    </div>
  );
}

interface SettingControlProps extends ControlProps {
  name: SettingKey;
  /** Show the setting's line of help. */
  helped?: boolean;
  /** For `steps`: they can change places, but none can be added, removed or altered. */
  moveOnly?: boolean;
}

/** The control for any setting, built from its description. Nothing, where it would do nothing. */
export function SettingControl({ name, helped, moveOnly, ...props }: SettingControlProps) {
  const offers = useControlOffers();
  if (name === 'steps') return <StepList {...props} moveOnly={moveOnly} />;
  if (name === 'tile') return <TilingControl {...props} />;
  if (name === 'kernel') return <KernelControl {...props} helped={helped} />;
  if (name !== 'sync' && !offersChoice(offers, name, props.scenario)) return null;
  if (name === 'workload') return <WorkloadControl {...props} />;
  if (name === 'size') return <SizeControl {...props} />;
  const { scenario, onChange } = props;
  // Sync is the point of the lab, so it stays in view even for the CPU kernel.
  const idle = !applies(name, scenario);
  const isReplaced = isReplacedBySteps(name, scenario);
  if (name === 'iterations' && isReplaced) return <UnusedIterations />;
  if (idle && name !== 'sync') return null;
  if (name === 'include') return <IncludeControl {...props} />;

  type Value = SettingValues[SettingKey];
  const setting = SETTINGS[name];
  const whyIdle = isReplaced
    ? 'Custom: your own steps are in use. A choice here replaces them.'
    : 'The CPU kernel leaves nothing to wait for.';
  const common = {
    label: name === 'sync' ? 'Sync: wait for the GPU' : setting.label,
    help: idle ? whyIdle : helped ? setting.help : undefined,
    value: scenario[name],
    onChange: (value: Value) => onChange({ [name]: value }),
  };
  if ('options' in setting) {
    const options = setting.options.map((option) => ({
      ...option,
      disabled: !offersValue(offers, name, option.value),
    }));
    return (
      <Segmented<Value>
        {...common}
        {...(options.some(({ disabled }) => disabled) && { help: UNRECORDED_HELP })}
        {...(isReplaced && { value: null, help: whyIdle })}
        options={options}
      />
    );
  }
  const iterationsGloss = hasOwnSteps(scenario) ? 'turns of the loop' : 'how many launches';
  return (
    <Slider<Value>
      {...common}
      gloss={name === 'iterations' ? iterationsGloss : undefined}
      stops={offers.valuesOf(name) ?? STOPS[name] ?? setting.stops ?? []}
      magnitude={(value) => (typeof value === 'number' ? value : -1)}
      show={(value) => settingOf<SettingKey>(name).describe(value)}
      understand={(text) => understandSetting(name, text)}
      parse={(text) => parseSetting(name, text, scenario)}
    />
  );
}
