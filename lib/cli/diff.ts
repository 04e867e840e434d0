import { Command, Option } from 'commander';
import { importFiles } from '../catalog/import';
import { type Counted, diffGraphs, type Ending } from '../graph/diff';
import { buildGraph } from '../graph/graph';
import { InputError } from '../support/errors';
import { counted } from '../support/text';
import { HARMS } from '../taxonomy/harms';
import { findCatalogue } from '../workspace/catalogues/catalogues';
import { type Comparison, compareVersions } from '../workspace/catalogues/versions';
import { withWorkspace } from '../workspace/open';
import { baselineIn, baselineOption, trip } from './gate';
import { jsonOption, print, table, warn, wholeNumber } from './io';
import { filesAt, isFolder, warnOfSkipped } from './sources';

interface Options {
  catalogue?: string;
  from?: number;
  to?: number;
  limit: number;
  failOn?: 'new-paths';
  baseline?: string;
  json?: boolean;
}

function section<T>(title: string, { count, listed }: Counted<T>, line: (item: T) => string): string[] {
  if (count === 0) return [];
  const rest = count - listed.length;
  return [
    `\n${title}: ${count.toLocaleString('en')}`,
    ...listed.map((item) => `  ${line(item)}`),
    ...(rest > 0 ? [`  and ${rest.toLocaleString('en')} more`] : []),
  ];
}

const whole = <T>(listed: T[]): Counted<T> => ({ count: listed.length, listed });

function describe({ tools, edges, paths, harms, stale }: Comparison): string[] {
  const lines = [
    ...section('Tools added', whole(tools.added), String),
    ...section('Tools removed', whole(tools.removed), String),
    ...section('Tools changed', whole(tools.changed), ({ id, parts }) => `${id} (${parts.join(', ')})`),
    ...(harms.length > 0 ? ['\nPaths from a source to each harm'] : []),
    ...table(harms.map(({ harm, opened, closed }) => [harm, HARMS[harm].name, `${opened} opened`, `${closed} closed`])),
    ...(['opened', 'closed'] as const).flatMap((way) => [
      ...section(`Paths ${way}`, paths[way], ({ source, sink, harm }) => `${source} -> ${sink} -> ${harm}`),
      ...section(`Edges ${way}`, edges[way], ({ from, to, kind }) => `${from} -> ${to} (${kind})`),
    ]),
    ...section(
      'Stale recipes',
      whole(stale),
      ({ name, harm, steps, reason }) =>
        `${name ?? `${harm}, ${counted(steps.length, 'step')} to ${steps.at(-1)}`}: ${reason}`,
    ),
  ];
  return lines.length > 0 ? [lines.join('\n').trimStart()] : ['Nothing differs.'];
}

function compareFiles(before: string, after: string, limit: number): Comparison {
  const newer = importFiles(filesAt(after));
  // Two files are two versions of one service, whatever they are called.
  const older = importFiles(filesAt(before), isFolder(before) || isFolder(after) ? undefined : newer[0]?.name);
  warnOfSkipped([...older, ...newer]);
  return { ...diffGraphs(buildGraph(older), buildGraph(newer), limit), stale: [] };
}

async function diff(before: string | undefined, after: string | undefined, options: Options): Promise<void> {
  const { catalogue, from, to, limit, json } = options;
  const baseline = baselineIn(options);
  let comparison: Comparison;
  if (before && after && !catalogue && !from && !to) comparison = compareFiles(before, after, limit);
  else if (catalogue && !before) {
    comparison = await withWorkspace(async (workspace) =>
      compareVersions(workspace, (await findCatalogue(workspace, catalogue)).catalogue, { from, to }, limit),
    );
  } else throw new InputError('Give two files, two folders, or --catalogue with any --from and --to.');
  const tripped = comparison.endings.filter(
    ({ sink, harm }) => !baseline.accepted.some((each) => each.tool === sink && each.harm === harm),
  );
  const gate = options.failOn && { result: tripped.length > 0 ? 'failed' : 'passed', tripped };
  print(json, { ...comparison, gate }, () => describe(comparison));
  if (!gate) return;
  if (tripped.length === 0) return warn('The gate passed: no path opens that is not accepted.');
  const line = ({ sink, harm, paths }: Ending): string =>
    `${sink} -> ${harm}${paths > 0 ? `, from ${counted(paths, 'source')}` : ''}`;
  trip(
    section(
      'The gate failed. Tools and harms with new paths',
      { count: tripped.length, listed: tripped.slice(0, limit) },
      line,
    ),
  );
}

export const diffCommand = (): Command =>
  new Command('diff')
    .description('show the tools, edges and paths to harm that a change opens or closes')
    .argument('[before]', 'a file, or a folder of them')
    .argument('[after]')
    .option('--catalogue <name>', 'compare two versions of a stored catalogue, and list its stale recipes')
    .option('--from <version>', 'default: the one before --to', wholeNumber(1, 1e9))
    .option('--to <version>', 'default: the latest', wholeNumber(1, 1e9))
    .option('--limit <n>', 'how many edges and paths to list; counts are always exact', wholeNumber(0, 1e7), 20)
    .addOption(new Option('--fail-on <change>', 'exit with 1 if a path to a harm opens').choices(['new-paths']))
    .addOption(baselineOption())
    .addOption(jsonOption())
    .addHelpText(
      'after',
      '\nExamples:\n  harmflow diff old/ new/ --fail-on new-paths\n  harmflow diff --catalogue "Support agent"',
    )
    .action(diff);
