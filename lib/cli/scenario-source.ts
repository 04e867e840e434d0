import { quote } from 'shell-quote';
import { FileMistakesError } from '../catalog/mistakes';
import type { Graph } from '../graph/graph';
import { readScenarioSource, type ScenarioSource } from '../scenario/files/source';
import { formatList } from '../support/text';
import { printToStderr } from './io';

const MAX_FILES_NAMED = 10;

export function warnOfPassedOverFiles({ passedOver }: ScenarioSource): void {
  const others = passedOver.length - MAX_FILES_NAMED;
  const named = [...passedOver.slice(0, MAX_FILES_NAMED), ...(others > 0 ? [`${others} more`] : [])];
  if (named.length > 0) printToStderr(`Not read as scenarios: ${formatList(named)}.`);
}

export const describeDraft = (name: string, reason: string): string =>
  `"${name}" is only a draft, because no pattern gave a scenario for its path. ${reason}`;

/** Reads a file or a folder of scenarios. One mistake fails it all, so that no suite runs with a scenario missing. */
export async function readScenarioSourceOrThrow(graph: Graph, path: string): Promise<ScenarioSource> {
  const source = await readScenarioSource(graph, path);
  warnOfPassedOverFiles(source);
  if (source.mistakes.length > 0) throw new FileMistakesError(source.mistakes);
  const drafts = source.entries.flatMap(({ file, saved, draftReason }) =>
    draftReason ? `${file}: ${describeDraft(saved.name, draftReason)}` : [],
  );
  if (drafts.length > 0)
    printToStderr(
      [...drafts, `To see what a draft lacks, give the same tools to: harmflow scenarios check ${quote([path])}`].join(
        '\n',
      ),
    );
  return source;
}
