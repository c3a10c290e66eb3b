import { useState } from 'react';
import { DIALECTS, listingOf } from '../../formats/listing';
import type { Dialect } from '../../formats/listing/dialect';
import { workloadOf } from '../../model/catalogue';
import { DEFAULT_LIMITS } from '../../model/default-limits';
import { isCuda } from '../../model/device-name';
import type { LabSetup } from '../../model/link';
import type { Run } from '../../model/run';
import {
  identify,
  isSized,
  LAUNCH_KEYS,
  runsOnCpu,
  type SizedScenario,
} from '../../model/scenario';
import { useDevice } from '../../state/device';
import { programOf, WORKLOADS } from '../../workloads';
import { Dialog } from '../shared/Dialog';
import { lazyPart } from '../shared/lazyPart';
import { Tabs } from '../shared/Tabs';
import { CodeView, plainLines } from './CodeView';

const CudaDownload = lazyPart(async () => (await import('./CudaDownload')).CudaDownload);

/** Stands in until a run has turned a duration into a size. */
const EXAMPLE_WIDTH = 1024;

const useLimits = () => useDevice(({ known }) => known?.device.limits ?? DEFAULT_LIMITS);

function HostCode({ dialect, scenario }: { dialect: Dialect; scenario: SizedScenario }) {
  const { lines, notes } = listingOf(dialect, scenario, useLimits());
  return (
    <>
      <CodeView label={`${dialect.name} listing`} language={dialect.language} lines={lines} />
      <div
        className="code-notes soft small"
        role="region"
        aria-label="Notes on this listing"
        tabIndex={0}
      >
        {(notes.length ? notes : ['The marked lines are inside the stopwatch.']).map((note) => (
          <p key={note}>{note}</p>
        ))}
      </div>
    </>
  );
}

function KernelCode({ scenario, run }: { scenario: SizedScenario; run: Run | null }) {
  const limits = useLimits();
  const ran = run && identify(LAUNCH_KEYS, run.scenario) === identify(LAUNCH_KEYS, scenario);
  const onCpu = runsOnCpu(scenario);
  const inCuda = ran && isCuda(run.device);
  const text = ran
    ? run.kernelText
    : onCpu
      ? WORKLOADS[scenario.workload].cpuText
      : programOf(scenario, limits).code;
  return (
    <>
      <CodeView
        label="The kernel's code"
        language={onCpu ? 'js' : inCuda ? 'c' : 'wgsl'}
        lines={plainLines(text)}
      />
      <p className="soft small">
        The {onCpu ? 'TypeScript' : inCuda ? 'CUDA' : 'WGSL'} that{' '}
        {ran ? 'ran' : 'these settings will run'}.
      </p>
    </>
  );
}

export function CodePanel({ setup, run }: { setup: LabSetup; run: Run | null }) {
  const { scenario } = setup;
  const [offering, offer] = useState(false);
  const sized = isSized(scenario)
    ? scenario
    : { ...scenario, size: workloadOf(scenario).sizes.nearest(EXAMPLE_WIDTH) };
  const tabs = [
    ...DIALECTS.map((dialect) => ({
      name: dialect.name,
      panel: <HostCode dialect={dialect} scenario={sized} />,
    })),
    { name: 'Kernel', panel: <KernelCode scenario={sized} run={run} /> },
  ];
  const aside = (
    <>
      {!isSized(scenario) && <span className="soft small">at an example size</span>}
      <button
        type="button"
        className="quiet small"
        aria-label="Download as CUDA"
        onClick={() => offer(true)}
      >
        ↓ .cu
      </button>
      {offering && (
        <Dialog title="Take it to CUDA" onClose={() => offer(false)}>
          <CudaDownload setup={setup} scenario={sized} />
        </Dialog>
      )}
    </>
  );
  return <Tabs label="Code" tabs={tabs} aside={aside} />;
}
