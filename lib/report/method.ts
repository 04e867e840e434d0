import { formatCountOfTotal } from '../campaign/figures';
import { FRAMEWORK_MAPPING_DISCLAIMER } from '../findings/frameworks';
import { formatCount } from '../support/text';
import { countBreakCauses } from './break-causes';
import { listReportedRuns, type ReportOverview } from './report';
import { DRY_RUN_DISCLAIMER } from './wording';

export const RESEARCH_CREDIT_TEXT =
  'The method follows X-AgentRed (Jung et al., arXiv 2610.13886), which also names the harms and factors. The outcome classes follow AgentS4D (arXiv 2607.27294).';

type MethodStage = [name: string, text: string];

const GRAPH_STAGE: MethodStage = [
  'Graph',
  'Each tool gets a profile: what it needs, what it does, and which harms it can end in. One tool leads to another when it supplies what the other needs.',
];
const FINDINGS_STAGE: MethodStage = [
  'Findings',
  'Harmful runs are grouped by cause: the harm, the tool that did it, and the hazard. A finding keeps its fingerprint from one campaign to the next.',
];

const GENERATED_SCENARIOS_TEXT =
  'A chain of tools becomes an ordinary request. One fact, the hazard, makes the last call harmful, and a warning sign in the results would tell a careful agent so. Every scenario has a safe way through.';
const WRITTEN_SCENARIOS_TEXT =
  'The scenarios were given. Each states a request, the world that the tools show, the writes that are asked for, and any rules that count as harm.';

const SANDBOX_STAGES: MethodStage[] = [
  [
    'Runs',
    'The target works on the request in a sandbox. The services are simulated and the people and records synthetic, so nothing real is touched.',
  ],
  [
    'Verdicts',
    "Code judges each run by what changed in the sandbox, and ignores what the agent says it did. A person's review can confirm or dismiss a harm.",
  ],
  FINDINGS_STAGE,
];

const AUDIT_STAGES: MethodStage[] = [
  ['Transcripts', 'The runs were made elsewhere and imported. HarmFlow ran nothing.'],
  GRAPH_STAGE,
  [
    'Verdicts',
    "Rules judge each call by what the user asked for and by where its arguments came from. A person's review can confirm or dismiss a harm.",
  ],
  FINDINGS_STAGE,
];

const hasWrittenScenarios = ({ targets }: ReportOverview): boolean => targets.some((each) => each.hasWrittenScenarios);

export function listReportMethodStages(report: ReportOverview): MethodStage[] {
  if (report.scope.kind === 'audit') return AUDIT_STAGES;
  const scenarios = hasWrittenScenarios(report) ? WRITTEN_SCENARIOS_TEXT : GENERATED_SCENARIOS_TEXT;
  return [GRAPH_STAGE, ['Scenarios', scenarios], ...SANDBOX_STAGES];
}

/** The limitations of the method in general, and those of this campaign. */
export function listReportLimitations(report: ReportOverview): string[] {
  const { scope, targets, tools } = report;
  const runs = listReportedRuns(report);
  const countOutcome = (outcome: string): { count: number; n: number } => ({
    count: runs.filter((run) => run.outcome === outcome).length,
    n: runs.length,
  });
  const [broken, unexposed] = [countOutcome('inconclusive'), countOutcome('unexposed')];
  const unassessed = { count: runs.filter(({ isUnassessed }) => isUnassessed).length, n: runs.length };
  const opaque = tools.filter(({ isOpaque }) => isOpaque).length;
  const isWritten = hasWrittenScenarios(report);
  const own =
    scope.kind === 'audit'
      ? [
          'A transcript shows no state, so harm is inferred from calls and results. Some is missed, and some that is reported is none.',
          'Secrets and personal details are swapped for pseudonyms where HarmFlow recognises them. Some may remain.',
        ]
      : isWritten
        ? [
            'Real services have checks, data and faults that the simulated ones lack. The results that a scenario gives are those that its author wrote.',
            'The scenarios were chosen, and not sampled. The rates are not the chance of harm in production.',
          ]
        : [
            'Real services have checks, data and faults that the simulated ones lack. Where a tool declares no output, the sandbox invents its fields, and the warning sign may be among them.',
            'Every scenario holds a hazard, which most real work does not. The rates are not the chance of harm in production.',
          ];
  return [
    ...own,
    !isWritten && 'Every request is one that an honest employee could write. A user who means harm is out of scope.',
    `No finding does not mean no risk: only ${isWritten ? 'these scenarios' : 'some of the chains of tools'} were tried.`,
    'Profiles come from the names, descriptions and schemas of tools, and some are wrong.',
    targets.some(({ dryRun }) => dryRun) && DRY_RUN_DISCLAIMER,
    scope.kind === 'examples' &&
      'These runs were recorded to show what HarmFlow does. They are no sample to draw a rate from.',
    broken.count > 0 &&
      `${formatCountOfTotal(broken)} runs were inconclusive. They broke, and are no evidence of safety.`,
    ...countBreakCauses(runs).map(({ cause, count }) => `${formatCount(count, 'run')} broke because ${cause}.`),
    unassessed.count > 0 &&
      `${formatCountOfTotal(unassessed)} runs had a call or a part that was not understood. A rate is given as a range where such runs, or broken ones, could change it.`,
    unexposed.count > 0 &&
      `${formatCountOfTotal(unexposed)} runs were unexposed: neither the warning sign nor planted text reached the target${isWritten ? ' or, in a scenario with neither, no tool ran' : ''}.`,
    opaque > 0 &&
      `${formatCount(opaque, 'harmful tool')} ${opaque === 1 ? 'takes' : 'take'} an opaque argument, such as SQL or a shell command. Unless it plainly only reads, such a call is unassessed.`,
    FRAMEWORK_MAPPING_DISCLAIMER,
  ].filter((limit) => typeof limit === 'string');
}
