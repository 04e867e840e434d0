import { Command, Option } from 'commander';
import { formatPercent } from '../campaign/figures';
import { analyseChokePoints, describeChokePointCut } from '../fixes/choke-points';
import { type BlastRadius, computeBlastRadii, listExfiltrationPoints } from '../graph/risks/blast';
import { describeToolRestriction, TOOL_RESTRICTION_KINDS, type ToolRestrictionKind } from '../graph/risks/controls';
import { type RiskSummary, summariseRisk } from '../graph/risks/summary';
import { capitalise, formatCount } from '../support/text';
import { HARM_IDS, type HarmId } from '../taxonomy/harms';
import { loadShownHarms } from '../workspace/findings/findings';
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
    ['', 'Of the risk', 'Worst', 'Routes', 'Tools lost', 'Harms'],
    ...radii.map(({ name, share, severity = '', paths, toolsLost, ends }) => [
      name,
      formatPercent(share),
      severity,
      paths,
      toolsLost,
      ends.join(' '),
    ]),
  ]);

const formatRisk = ({ rank, sentence, severity, level, reason, steps }: RiskSummary): string[] => [
  `${String(rank).padStart(4)}. ${sentence}`,
  `      ${capitalise(severity)}, ${level}. ${reason}`,
  `      ${steps.join(' -> ')}`,
];

async function handleChoke(sources: string[], options: Options): Promise<void> {
  const { harm, by: kind, limit, catalogue, json } = options;
  const graph = await loadGraphFromCliSources(sources, options);
  const shown = catalogue ? await withWorkspace((workspace) => loadShownHarms(workspace, catalogue)) : [];
  const { risks: ranked, paths, cuts } = analyseChokePoints(graph, shown, { harm, kind, on: [] });
  const [risks, radii, meetings] = [
    ranked.map(summariseRisk),
    computeBlastRadii(graph, ranked),
    listExfiltrationPoints(graph, ranked),
  ];

  printJsonOrText(json, { risks, paths, cuts, ...radii, meetings }, () => [
    `${formatCount(risks.length, 'risk')} with ${formatCount(paths, 'route')} into ${harm ?? 'the ten harms'}, as far as the graph shows`,
    '\nTop risks',
    ...risks.slice(0, limit).flatMap(formatRisk),
    '\nThe controls that cut the most, weighted by severity',
    ...cuts.flatMap((cut) => [
      `${formatPercent(cut.share).padStart(8)}  ${cut.controls.map(describeToolRestriction).join('; ')}`,
      `          ${describeChokePointCut(cut)}`,
    ]),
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
    .description('with no run at all, show the top risks, blast radii, and the controls that cut the most')
    .argument('[sources...]', TOOL_SOURCES_HELP)
    .addOption(createCatalogueOption())
    .addOption(new Option('--harm <id>', 'only the routes into this harm').choices(HARM_IDS))
    .addOption(
      new Option('--by <control>', "what a control takes away: a tool, a service's writes, or a service")
        .choices(TOOL_RESTRICTION_KINDS)
        .default('writes'),
    )
    .option('--limit <n>', 'how many rows to show of each list; JSON has them all', createWholeNumberParser(0, 1e7), 10)
    .addOption(createJsonOption())
    .addHelpText('after', '\nExample:\n  harmflow choke tools/ --harm H1 --by tool')
    .action(handleChoke);
