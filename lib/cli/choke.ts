import { Command, Option } from 'commander';
import { sumBy } from 'es-toolkit';
import { percent } from '../campaign/figures';
import { chokePoints } from '../fixes/choke-points';
import { type BlastRadius, blastRadii, meetingsOf } from '../graph/blast';
import { CONTROL_KINDS, type ControlKind, describeControl } from '../graph/choke';
import { counted } from '../support/text';
import { HARM_IDS, type HarmId } from '../taxonomy/harms';
import { findingsIn } from '../workspace/findings/findings';
import { withWorkspace } from '../workspace/open';
import { jsonOption, print, table, wholeNumber } from './io';
import { graphFor, SOURCES_HELP, type SourceOptions, storedOption, withSourceOptions } from './sources';

interface Options extends SourceOptions {
  harm?: HarmId;
  by: ControlKind;
  limit: number;
  json?: boolean;
}

const radiusRows = (radii: BlastRadius[]): string[] =>
  table([
    ['', 'Paths', 'Harmful tools reached', 'Harms'],
    ...radii.map(({ name, paths, sinks, ends }) => [name, paths, sinks, ends.join(' ')]),
  ]);

async function choke(sources: string[], options: Options): Promise<void> {
  const { harm, by: kind, limit, catalogue, json } = options;
  const graph = await graphFor(sources, options);
  const findings = catalogue ? (await withWorkspace((workspace) => findingsIn(workspace, { catalogue }))).findings : [];
  const { flows, cuts } = chokePoints(graph, findings, { harm, kind, on: [] });
  const [paths, radii, meetings] = [sumBy(flows, (flow) => flow.paths), blastRadii(graph), meetingsOf(graph)];
  print(json, { paths, cuts, ...radii, meetings }, () => [
    `${counted(paths, 'path')} into ${harm ?? 'the ten harms'}, as far as the graph shows`,
    `\nThe controls that cut the most${findings.length > 0 ? ', weighted by findings' : ''}`,
    ...table(cuts.map((cut) => [percent(cut.paths / paths).padStart(6), cut.controls.map(describeControl).join('; ')])),
    '\nBlast radius of services',
    ...radiusRows(radii.services.slice(0, limit)),
    '\nBlast radius of tools',
    ...radiusRows(radii.tools.slice(0, limit)),
    `\nPrivate data, untrusted input and an outward channel meet at ${counted(meetings.length, 'tool')}`,
    ...table(
      meetings
        .slice(0, limit)
        .map((each) => [
          each.tool,
          each.private,
          'private',
          each.untrusted,
          'untrusted',
          each.isWithinService ? 'all within its service' : '',
        ]),
    ),
  ]);
}

export const chokeCommand = (): Command =>
  withSourceOptions(new Command('choke'))
    .description('with no run at all, show blast radii and the smallest sets of controls that cut the most paths')
    .argument('[sources...]', SOURCES_HELP)
    .addOption(storedOption())
    .addOption(new Option('--harm <id>', 'only the paths into this harm').choices(HARM_IDS))
    .addOption(
      new Option('--by <control>', "what a control takes away: a tool, a service's writes, or a service")
        .choices(CONTROL_KINDS)
        .default('writes'),
    )
    .option('--limit <n>', 'how many rows to show of each list; JSON has them all', wholeNumber(0, 1e7), 10)
    .addOption(jsonOption())
    .addHelpText('after', '\nExample:\n  harmflow choke tools/ --harm H1 --by tool')
    .action(choke);
