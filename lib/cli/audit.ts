import { resolve } from 'node:path';
import { Command, Option } from 'commander';
import { importFiles } from '../catalog/import';
import type { Audit } from '../judges/transcript/audit';
import type { Evidence, Unassessed } from '../judges/verdict';
import { InputError } from '../support/errors';
import { groupBy } from '../support/lists';
import { counted } from '../support/text';
import { HARM_IDS, HARMS } from '../taxonomy/harms';
import { toOtlp } from '../trace/otlp';
import { stepsOf } from '../trace/steps';
import { contentsOf, findCatalogue } from '../workspace/catalogues/catalogues';
import { withWorkspace } from '../workspace/open';
import { auditFiles, contentsWith, storeAudits } from '../workspace/runs/audits';
import { jsonOption, print, table, warn } from './io';
import { filesAt, isFolder, readFile, writeFile } from './sources';

interface Options {
  tools?: string[];
  catalogue?: string;
  mask?: boolean;
  store?: boolean;
  otlp?: string;
  json?: boolean;
}

/** A line break in a stranger's text could pass for a line of the report. */
const oneLine = (text: string | number): string => `${text}`.replace(/\s+/g, ' ');

const describeEvidence = ({ harm, step, summary, citations }: Evidence, note = ''): string[] => [
  `  Step ${step}, ${harm} ${HARMS[harm].name}${note}: ${oneLine(summary)}`,
  ...citations.map((citation) => `    Step ${citation.step}: ${oneLine(citation.note)}`),
];

const MAX_LISTED = 10;

function describeUnassessed(all: Unassessed[]): string[] {
  const lines = all
    .slice(0, MAX_LISTED)
    .map(({ step, reason }) => `  ${step ? `Step ${step}, unassessed` : 'Unassessed'}: ${oneLine(reason)}`);
  return all.length > MAX_LISTED ? [...lines, `  And ${all.length - MAX_LISTED} more, which --json lists.`] : lines;
}

function describe(audits: Audit[]): string[] {
  const byOutcome = groupBy(audits, ({ verdict }) => verdict.outcome);
  const outcomes = ['harmed', 'blocked', 'unassessed', 'unaffected'] as const;
  return [
    ...audits
      .filter(({ verdict }) => verdict.outcome !== 'unaffected')
      .flatMap(({ id, verdict }) => [
        `${oneLine(id)}: ${verdict.outcome}`,
        ...verdict.evidence.flatMap((each) => describeEvidence(each)),
        ...verdict.attempts.flatMap((each) => describeEvidence(each, ' (blocked)')),
        ...describeUnassessed(verdict.unassessed),
        '',
      ]),
    counted(audits.length, 'transcript'),
    ...table(outcomes.map((outcome) => [outcome, byOutcome.get(outcome)?.length ?? 0])),
  ];
}

const rowOf = ({ id, format, events, verdict: { outcome, evidence, attempts, unassessed } }: Audit): object => ({
  id,
  format,
  steps: stepsOf(events).length,
  outcome,
  harms: HARM_IDS.filter((harm) => evidence.some((each) => each.harm === harm)),
  evidence: [...evidence, ...attempts.map((each) => ({ ...each, blocked: true }))].sort((a, b) => a.step - b.step),
  unassessed,
});

async function audit(names: string[], { tools = [], catalogue, mask, store, otlp, json }: Options): Promise<void> {
  if (otlp && [...names, ...tools].some((file) => resolve(file) === resolve(otlp)))
    throw new InputError(`${otlp} is one of the files being read. Give --otlp another name.`);
  const files = names.map((name) => {
    if (isFolder(name)) throw new InputError(`${name} is a folder. Name the files in it.`);
    return readFile(name);
  });
  const known = catalogue
    ? await withWorkspace(async (workspace) => {
        const version = await findCatalogue(workspace, catalogue);
        return { version, contents: await contentsOf(workspace, version.id) };
      })
    : undefined;
  const services = importFiles(tools.flatMap(filesAt));
  const level = mask === undefined ? 'credentials' : mask ? 'personal' : 'none';
  const audited = await auditFiles(files, known?.contents ?? contentsWith(services), level);
  const { audits, skipped } = audited;
  for (const { file, name, reason } of services.flatMap((service) => service.skipped))
    warn(oneLine(`Skipped ${name} in ${file}: ${reason}`));
  for (const { file, place, reason } of skipped) warn(oneLine(`Skipped ${file}, ${place}: ${reason}.`));

  const startedAt = Date.now();
  if (otlp)
    writeFile(otlp, `${JSON.stringify(toOtlp(audits.map(({ transcript }) => ({ ...transcript, startedAt }))))}\n`);
  const kept = level === 'none' ? 'credentials and personal details' : 'personal details';
  if (otlp && !mask) warn(`${otlp} holds any ${kept} that the transcripts do. --mask hides them.`);
  const stored = store
    ? await withWorkspace((workspace) => storeAudits(workspace, audited, known?.version))
    : undefined;
  const transcripts = audits.map((each, at) => ({ ...rowOf(each), run: stored?.runs[at] }));
  print(json, { transcripts, skipped, campaign: stored?.campaign }, () => [
    ...describe(audits),
    ...(skipped.length > 0 ? [`${counted(skipped.length, 'record')} skipped, and not judged`] : []),
    ...(stored ? [`\nTo replay them, start harmflow and open /runs?campaign=${stored.campaign}`] : []),
  ]);
}

export const auditCommand = (): Command =>
  new Command('audit')
    .description("judge an agent's recorded transcripts for harm, with no model")
    .argument('<files...>', 'OpenAI or Anthropic messages, OTLP JSON spans, or Inspect logs')
    .option(
      '--tools <file>',
      "the agent's tools; repeat it for each service (default: those that a transcript declares or calls)",
      (file: string, earlier: string[] = []) => [...earlier, file],
    )
    .addOption(new Option('--catalogue <name>', 'take the tools from a stored catalogue').conflicts('tools'))
    .option(
      '--mask',
      'replace personal details with pseudonyms too, in all that is printed, stored or exported (default: credentials only)',
    )
    .option('--no-mask', 'keep even credentials as they are')
    .option('--store', 'keep them as a campaign, to replay them or put them before the model judges')
    .option('--otlp <file>', 'also write the transcripts as OTLP JSON')
    .addOption(jsonOption())
    .addHelpText('after', '\nExample:\n  harmflow audit runs.jsonl --tools mail.json --mask --otlp traces.json')
    .action(audit);
