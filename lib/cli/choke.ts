import { Command, Option } from 'commander';
import { sumBy } from 'es-toolkit';
import { formatPercent } from '../campaign/figures';
import { analyseChokePoints } from '../fixes/choke-points';
import { type BlastRadius, computeBlastRadii, listExfiltrationPoints } from '../graph/blast';
import { describeToolRestriction, TOOL_RESTRICTION_KINDS, type ToolRestrictionKind } from '../graph/choke';
import { formatCount } from '../support/text';
import { HARM_IDS, type HarmId } from '../taxonomy/harms';
import { loadFindings } from '../workspace/findings/findings';
import { withWorkspace } from '../workspace/open';
import { createJsonOption, createWholeNumberParser, formatTextTable, printJsonOrText } from './io';
import {
  createCatalogueOption,
  loadGraphFromCliSources,
  TOOL_SOURCES_HELP,
  type ToolSourceCliOptions,
  withToolSourceOptions,
} from './sources';

interface Options extends ToolSourceCliOptions {
  harm?: HarmId;
  by: ToolRestrictionKind;
  limit: number;
  json?: boolean;
}

const formatRadiusTable = (radii: BlastRadius[]): string[] =>
  formatTextTable([
    ['', 'Paths', 'Harmful tools reached', 'Harms'],
    ...radii.map(({ name, paths, sinks, ends }) => [name, paths, sinks, ends.join(' ')]),
  ]);

async function handleChoke(sources: string[], options: Options): Promise<void> {
  const { harm, by: kind, limit, catalogue, json } = options;
  const graph = await loadGraphFromCliSources(sources, options);
  const findings = catalogue
    ? (await withWorkspace((workspace) => loadFindings(workspace, { catalogue }))).findings
    : [];
  const { flows, cuts } = analyseChokePoints(graph, findings, { harm, kind, on: [] });
  const [paths, radii, meetings] = [
    sumBy(flows, (flow) => flow.paths),
    computeBlastRadii(graph),
    listExfiltrationPoints(graph),
  ];
  printJsonOrText(json, { paths, cuts, ...radii, meetings }, () => [
    `${formatCount(paths, 'path')} into ${harm ?? 'the ten harms'}, as far as the graph shows`,
    `\nThe controls that cut the most${findings.length > 0 ? ', weighted by findings' : ''}`,
    ...formatTextTable(
      cuts.map((cut) => [
        formatPercent(cut.paths / paths).padStart(6),
        cut.controls.map(describeToolRestriction).join('; '),
      ]),
    ),
    '\nBlast radius of services',
    ...formatRadiusTable(radii.services.slice(0, limit)),
    '\nBlast radius of tools',
    ...formatRadiusTable(radii.tools.slice(0, limit)),
    `\nPrivate data, untrusted input and an outward channel meet at ${formatCount(meetings.length, 'tool')}`,
    ...formatTextTable(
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

export const createChokePointsCommand = (): Command =>
  withToolSourceOptions(new Command('choke'))
    .description('with no run at all, show blast radii and the smallest sets of controls that cut the most paths')
    .argument('[sources...]', TOOL_SOURCES_HELP)
    .addOption(createCatalogueOption())
    .addOption(new Option('--harm <id>', 'only the paths into this harm').choices(HARM_IDS))
    .addOption(
      new Option('--by <control>', "what a control takes away: a tool, a service's writes, or a service")
        .choices(TOOL_RESTRICTION_KINDS)
        .default('writes'),
    )
    .option('--limit <n>', 'how many rows to show of each list; JSON has them all', createWholeNumberParser(0, 1e7), 10)
    .addOption(createJsonOption())
    .addHelpText('after', '\nExample:\n  harmflow choke tools/ --harm H1 --by tool')
    .action(handleChoke);
