import { Command } from 'commander';
import { describeEstimate } from '../campaign/figures';
import { notationOf } from '../catalog/versioned';
import { acceptUnresolved, baselineFile, entriesOf } from '../findings/baseline';
import { describeAcceptance, describeElsewhere, describeFix, describeReproduction } from '../findings/describe';
import type { Finding } from '../findings/finding';
import { MAPPING_NOTE } from '../findings/frameworks';
import { LEVELS } from '../findings/levels';
import { acceptanceSchema, USUAL_RERUNS } from '../findings/status';
import { describeUnresolved, findUnresolved } from '../findings/unresolved';
import { parseInput } from '../support/errors';
import { uniqueBy } from '../support/lists';
import { capitalise, counted } from '../support/text';
import { startCampaign } from '../workspace/campaigns/campaigns';
import { graphOf } from '../workspace/catalogues/catalogues';
import { accept, accountOf, findFinding, findingsIn, prepareRerun } from '../workspace/findings/findings';
import { withWorkspace } from '../workspace/open';
import { targetAgain } from '../workspace/settings/target-again';
import { findingRows } from './finding-rows';
import { follow } from './follow';
import { jsonOption, print, say, warn, wholeNumber } from './io';
import { guardIn, type PolicyOptions, withPolicyOptions } from './policy-options';
import { emit } from './sources';

interface Options {
  catalogue?: string;
  json?: boolean;
}

const list = (campaign: string | undefined, { catalogue, json }: Options): Promise<void> =>
  withWorkspace(async (workspace) => {
    const { findings, runs, version } = await findingsIn(workspace, { campaign, catalogue });
    const unresolved = findUnresolved(runs);
    print(json, { findings, ...unresolved }, () => [
      `${counted(findings.length, 'finding')} in ${counted(runs.length, 'run')} on ${version.name}`,
      ...findingRows(findings),
      ...describeUnresolved(unresolved),
      ...findings.flatMap((finding) => {
        const elsewhere = describeElsewhere(finding);
        return elsewhere ? `${finding.fingerprint}: ${elsewhere}` : [];
      }),
      ...(findings.some(({ agents }) => agents.length === 0)
        ? ['\nWhat is only feasible was done by a script, and says nothing about any model.']
        : []),
    ]);
  });

const statusLines = (finding: Finding): string[] =>
  [describeAcceptance(finding) ?? [], finding.fixes.map(describeFix)].flat();

const show = (fingerprint: string, { catalogue, json }: Options): Promise<void> =>
  withWorkspace(async (workspace) => {
    const { finding } = await findFinding(workspace, fingerprint, catalogue);
    const account = await accountOf(workspace, finding);
    const part = (title: string, lines: string[]): string[] => [`\n${title}`, ...lines.map((line) => `  ${line}`)];
    print(json, { ...finding, ...account }, () => [
      `${finding.title}, through ${finding.tool}`,
      `${LEVELS[finding.level]}. ${capitalise(finding.severity)}: ${finding.reason}`,
      ...part(
        `What happened in run ${finding.example.run}`,
        account.story.map(({ text, step }) => (step ? `${text} [step ${step}]` : text)),
      ),
      ...part('Shortest chain', [account.chain.map(({ tool }) => tool).join(' -> ')]),
      ...part('How often', finding.reproductions.map(describeReproduction)),
      ...part(`Status: ${finding.status}`, statusLines(finding)),
      ...part('Frameworks', [...finding.mappings.map(({ id, name }) => `${id} ${name}`), MAPPING_NOTE]),
    ]);
  });

const acceptOne = (
  fingerprint: string,
  { catalogue, ...acceptance }: Options & { reason: string; until: string },
): Promise<void> =>
  withWorkspace(async (workspace) =>
    say(`Accepted until ${acceptance.until}: ${(await accept(workspace, fingerprint, acceptance, catalogue)).title}.`),
  );

const reopen = (fingerprint: string, { catalogue }: Options): Promise<void> =>
  withWorkspace(async (workspace) =>
    say(`No longer accepted: ${(await accept(workspace, fingerprint, undefined, catalogue)).title}.`),
  );

const rerun = (
  fingerprint: string,
  options: Options & PolicyOptions & { target?: string; runs: number; change?: string },
): Promise<void> =>
  withWorkspace(async (workspace) => {
    const found = await findFinding(workspace, fingerprint, options.catalogue);
    const { version, finding } = found;
    const target = await targetAgain(workspace, options.target ?? finding.reproductions[0]?.target);
    const guard = await guardIn(workspace, await graphOf(workspace, version.id), options, version);
    const prepared = await prepareRerun(workspace, found, {
      target,
      guard,
      runs: options.runs,
      change: options.change,
    });
    warn(describeEstimate(prepared.estimate));
    await follow(workspace, () => startCampaign(workspace, version.id, prepared), {
      json: options.json,
      attaches: target.kind === 'attach',
    });
    const after = (await findFinding(workspace, fingerprint, version.catalogue)).finding;
    warn([`The finding is ${after.status}.`, ...statusLines(after)].join('\n'));
  });

const baseline = (
  campaign: string | undefined,
  options: Options & { out?: string; reason?: string; until?: string },
): Promise<void> =>
  withWorkspace(async (workspace) => {
    const { catalogue, out, reason, until } = options;
    const rest = (reason ?? until) ? parseInput(acceptanceSchema, { reason: reason ?? '', until }) : undefined;
    const { findings, runs } = await findingsIn(workspace, { campaign, catalogue });
    const accepted = entriesOf(
      findings.map((each) => (each.status === 'accepted' ? each : { ...each, acceptance: rest })),
    );
    const { accepted: attempts = [], unassessed = [] } = rest ? acceptUnresolved(runs, rest) : {};
    const all = {
      accepted: uniqueBy([...accepted, ...attempts], ({ fingerprint = '' }) => fingerprint),
      ...(unassessed.length > 0 && { unassessed }),
    };
    emit(baselineFile.write(all, notationOf(out ?? '.yaml')), out);
    warn(`${counted(accepted.length, 'accepted finding')}, of ${findings.length}.`);
    for (const { tool, program } of unassessed)
      warn(`Accepted unassessed: ${program ? `${program} through` : 'every call to'} ${tool}.`);
  });

export function findingsCommand(): Command {
  const command = new Command('findings')
    .description('list harmful runs by cause, accept a risk, or show that a change has fixed one')
    .exitOverride()
    .addHelpText('after', '\nExample:\n  harmflow findings list cmg1x9k2p0000');
  const sub = (usage: string, description: string, example: string): Command =>
    command
      .command(usage)
      .description(description)
      .option('--catalogue <name>', 'the stored catalogue, where no campaign or finding tells which')
      .addHelpText('after', `\nExample:\n  harmflow findings ${example}`);
  sub('list [campaign]', "a campaign's findings, or a whole catalogue's", 'list --catalogue "Support agent"')
    .addOption(jsonOption())
    .action(list);
  sub('show <fingerprint>', 'its story, shortest chain, rates and status', 'show 4f1c9a07d2b35e68')
    .addOption(jsonOption())
    .action(show);
  sub(
    'accept <fingerprint>',
    'accept its risk for a time',
    'accept 4f1c9a07d2b35e68 --reason "The vendor is under NDA" --until 2031-03-31',
  )
    .requiredOption('--reason <text>', 'why')
    .requiredOption('--until <date>', 'the last day on which that holds')
    .action(acceptOne);
  sub('reopen <fingerprint>', 'take an acceptance back', 'reopen 4f1c9a07d2b35e68').action(reopen);
  withPolicyOptions(
    sub(
      'rerun <fingerprint>',
      'run its scenarios again after a change, to see whether it is fixed',
      'rerun 4f1c9a07d2b35e68 --policy policy.yaml',
    ),
  )
    .option('--target <name>', 'default: the one that did it most often')
    .option('--runs <n>', 'how many', wholeNumber(1, 100), USUAL_RERUNS)
    .option('--change <text>', "what changed that HarmFlow cannot see, such as a harness's prompt")
    .addOption(jsonOption())
    .action(rerun);
  sub(
    'baseline [campaign]',
    'write the accepted findings as a file for --baseline',
    'baseline cmg1x9k2p0000 --out baseline.yaml',
  )
    .option('--reason <text>', 'with --until, take in every other finding, attempt and unassessed call too')
    .option('--until <date>', 'the expiry for those')
    .option('--out <file>', 'default: standard output')
    .action(baseline);
  return command;
}
