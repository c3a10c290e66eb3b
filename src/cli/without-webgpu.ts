// Which of a lesson's tasks a student with no WebGPU cannot do.
import { RecordedRuns } from '../analysis/recorded-runs';
import { readRecording } from '../formats/recording';
import { findStandIn, type LabRecording } from '../lessons/file/stand-in';
import type { Task } from '../lessons/file/types';

/** As data URLs, since the site's own copies have names that only its pages know. */
const OF_THE_LAB = import.meta.glob<string>('../recordings/lab-*.json.gz', {
  query: '?url&inline',
  import: 'default',
});

const labRecording: LabRecording = async ({ workload }) => {
  const dataUrl = await OF_THE_LAB[`../recordings/lab-${workload}.json.gz`]!();
  return new RecordedRuns(await readRecording(await (await fetch(dataUrl)).blob()));
};

/** Null if the task works all the same. Throws an `InputError` if its attached runs are damaged. */
export async function withoutWebGpu(task: Task): Promise<string | null> {
  if (task.kind === 'kernel')
    return 'Without WebGPU, a kernel can be written and handed in, but not checked or timed.';
  if (task.kind === 'run' && !(await findStandIn(task, task.setup, labRecording)))
    return 'Without WebGPU, this run gives no result, as its settings have no recording. The editor under Teach can attach your own runs.';
  return null;
}
