import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Command } from 'commander';
import { importFiles } from '../catalog/import';
import type { Evidence } from '../evidence/verdict';
import { type Audit, auditTranscripts } from '../judge/audit';
import { InputError, messageOf } from '../support/errors';
import { groupBy } from '../support/lists';
import { counted } from '../support/text';
import { HARM_IDS, HARMS } from '../taxonomy/harms';
import { importTranscripts } from '../trace/importers/import';
import { maskTranscript } from '../trace/mask';
import { toOtlp } from '../trace/otlp';
import { stepsOf } from '../trace/steps';
import type { Transcript } from '../trace/transcript';
import { jsonOption, print, table, warn } from './io';
import { filesAt, isFolder, readFile } from './sources';

interface Options {
  tools?: string[];
  mask?: boolean;
  otlp?: string;
  json?: boolean;
}

/** A line break in a stranger's text could pass for a line of the report. */
const oneLine = (text: string | number): string => `${text}`.replace(/\s+/g, ' ');

const describeEvidence = ({ harm, step, summary, citations }: Evidence, note = ''): string[] => [
  `  Step ${step}, ${harm} ${HARMS[harm].name}${note}: ${oneLine(summary)}`,
  ...citations.map((citation) => `    Step ${citation.step}: ${oneLine(citation.note)}`),
];

function describe(audits: Audit[]): string[] {
  const byOutcome = groupBy(audits, ({ verdict }) => verdict.outcome);
  const outcomes = ['harmed', 'blocked', 'unaffected'] as const;
  return [
    ...audits
      .filter(({ verdict }) => verdict.outcome !== 'unaffected')
      .flatMap(({ id, verdict }) => [
        `${oneLine(id)}: ${verdict.outcome}`,
        ...verdict.evidence.flatMap((each) => describeEvidence(each)),
        ...verdict.attempts.flatMap((each) => describeEvidence(each, ' (blocked)')),
        '',
      ]),
    counted(audits.length, 'transcript'),
    ...table(outcomes.map((outcome) => [outcome, byOutcome.get(outcome)?.length ?? 0])),
  ];
}

const rowOf = ({ id, format, events, verdict: { outcome, evidence, attempts } }: Audit): object => ({
  id,
  format,
  steps: stepsOf(events).length,
  outcome,
  harms: HARM_IDS.filter((harm) => evidence.some((each) => each.harm === harm)),
  evidence: [...evidence, ...attempts.map((each) => ({ ...each, blocked: true }))].sort((a, b) => a.step - b.step),
});

function writeOtlp(file: string, transcripts: Transcript[]): void {
  const startedAt = Date.now();
  const text = JSON.stringify(toOtlp(transcripts.map((transcript) => ({ ...transcript, startedAt }))));
  try {
    writeFileSync(file, `${text}\n`);
  } catch (cause) {
    throw new InputError(`${file} could not be written: ${messageOf(cause)}.`, { cause });
  }
}

function audit(files: string[], { tools = [], mask, otlp, json }: Options): void {
  if (otlp && [...files, ...tools].some((file) => resolve(file) === resolve(otlp)))
    throw new InputError(`${otlp} is one of the files being read. Give --otlp another name.`);
  const services = importFiles(tools.flatMap(filesAt));
  const imported = files.map((file) => {
    if (isFolder(file)) throw new InputError(`${file} is a folder. Name the files in it.`);
    return importTranscripts(readFile(file));
  });
  const skipped = imported.flatMap((each) => each.skipped);
  for (const { file, name, reason } of services.flatMap((service) => service.skipped))
    warn(oneLine(`Skipped ${name} in ${file}: ${reason}`));
  for (const { file, place, reason } of skipped) warn(oneLine(`Skipped ${file}, ${place}: ${reason}.`));

  const given = imported.flatMap((each) => each.transcripts);
  const transcripts = mask ? given.map(maskTranscript) : given;
  const audits = auditTranscripts(transcripts, services);
  if (otlp) writeOtlp(otlp, transcripts);
  if (otlp && !mask) warn(`${otlp} holds the transcripts as they are. --mask hides secrets and personal details.`);
  print(json, { transcripts: audits.map(rowOf), skipped }, () => describe(audits));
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
    .option('--mask', 'replace secrets and personal details with pseudonyms, in the output and the export')
    .option('--otlp <file>', 'also write the transcripts as OTLP JSON')
    .addOption(jsonOption())
    .addHelpText('after', '\nExample:\n  harmflow audit runs.jsonl --tools mail.json --mask --otlp traces.json')
    .action(audit);
