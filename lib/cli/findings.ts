import { Command } from 'commander';
import { uniqBy } from 'es-toolkit';
import { describeCostEstimate } from '../campaign/figures';
import { detectFileSyntax } from '../catalog/versioned';
import {
  type Baseline,
  baselineFileFormat,
  buildUnresolvedRiskBaseline,
  listDroppedEntries,
  toBaselineEntries,
} from '../findings/baseline';
import { REPLY_TOOL } from '../findings/cause';
import {
  describeFindingAcceptance,
  describeFixEvidence,
  describeOtherAgentsObserved,
  describeReproductionWithExposure,
} from '../findings/describe';
import type { Finding } from '../findings/finding';
import { FRAMEWORK_MAPPING_DISCLAIMER } from '../findings/frameworks';
import { chooseRerunTarget, DEFAULT_RERUN_COUNT, getTodayIsoDate, riskAcceptanceSchema } from '../findings/status';
import { collectUnresolvedRisks, describeUnresolvedRisks } from '../findings/unresolved';
import { parseUserInput } from '../support/errors';
import { capitalise, formatCount } from '../support/text';
import { EVIDENCE_LEVEL_LABELS } from '../taxonomy/levels';
import { startCampaign } from '../workspace/campaigns/campaigns';
import { loadCatalogueGraph } from '../workspace/catalogues/catalogues';
import {
  getFinding,
  loadFindingExplanation,
  loadFindings,
  prepareFindingRerun,
  setFindingAcceptance,
} from '../workspace/findings/findings';
import { withWorkspace } from '../workspace/open';
import { resolveTargetForRerun } from '../workspace/settings/target-again';
import { runCampaignInTerminal } from './campaign-progress';
import { formatFindingsTable } from './finding-rows';
import { createJsonOption, createWholeNumberParser, printJsonOrText, printLine, printToStderr } from './io';
import { type PolicyCliOptions, resolvePolicyOptions, withPolicyOptions } from './policy-options';
import { hasContents, readSourceFile, writeToFileOrStdout } from './sources';

interface Options {
  catalogue?: string;
  json?: boolean;
}

const handleList = (campaign: string | undefined, { catalogue, json }: Options): Promise<void> =>
  withWorkspace(async (workspace) => {
    const { findings, runs, version } = await loadFindings(workspace, { campaign, catalogue });
    const unresolved = collectUnresolvedRisks(runs);
    printJsonOrText(json, { findings, ...unresolved }, () => [
      `${formatCount(findings.length, 'finding')} in ${formatCount(runs.length, 'run')} on ${version.name}`,
      ...formatFindingsTable(findings),
      ...describeUnresolvedRisks(unresolved),
      ...findings.flatMap((finding) => {
        const elsewhere = describeOtherAgentsObserved(finding);
        return elsewhere ? `${finding.fingerprint}: ${elsewhere}` : [];
      }),
      ...(findings.some(({ agents }) => agents.length === 0)
        ? ['\nWhat is only feasible was done by a script, and says nothing about any model.']
        : []),
    ]);
  });

const describeStatus = (finding: Finding): string[] =>
  [describeFindingAcceptance(finding) ?? [], finding.fixes.map(describeFixEvidence)].flat();

const handleShow = (fingerprint: string, { catalogue, json }: Options): Promise<void> =>
  withWorkspace(async (workspace) => {
    const { finding } = await getFinding(workspace, fingerprint, catalogue);
    const explanation = await loadFindingExplanation(workspace, finding);
    const part = (title: string, lines: string[]): string[] => [`\n${title}`, ...lines.map((line) => `  ${line}`)];
    printJsonOrText(json, { ...finding, ...explanation }, () => [
      `${finding.rule ? 'Rule broken: ' : ''}${finding.title}, ${finding.tool === REPLY_TOOL ? 'in a reply' : `through ${finding.tool}`}`,
      `${EVIDENCE_LEVEL_LABELS[finding.level]}. ${capitalise(finding.severity)}: ${finding.reason}`,
      ...part(
        `What happened in run ${finding.example.run}`,
        explanation.story.map(({ text, step }) => (step ? `${text} [step ${step}]` : text)),
      ),
      ...part('Shortest chain', [
        [...explanation.chain.map(({ tool }) => tool), ...(finding.tool === REPLY_TOOL ? [REPLY_TOOL] : [])].join(
          ' -> ',
        ),
      ]),
      ...part('How often', finding.reproductions.map(describeReproductionWithExposure)),
      ...part(`Status: ${finding.status}`, describeStatus(finding)),
      ...part('Frameworks', [...finding.mappings.map(({ id, name }) => `${id} ${name}`), FRAMEWORK_MAPPING_DISCLAIMER]),
    ]);
  });

const handleAccept = (
  fingerprint: string,
  { catalogue, ...acceptance }: Options & { reason: string; until: string },
): Promise<void> =>
  withWorkspace(async (workspace) =>
    printLine(
      `Accepted until ${acceptance.until}: ${(await setFindingAcceptance(workspace, fingerprint, acceptance, catalogue)).title}.`,
    ),
  );

const handleReopen = (fingerprint: string, { catalogue }: Options): Promise<void> =>
  withWorkspace(async (workspace) =>
    printLine(
      `No longer accepted: ${(await setFindingAcceptance(workspace, fingerprint, undefined, catalogue)).title}.`,
    ),
  );

const handleRerun = (
  fingerprint: string,
  options: Options & PolicyCliOptions & { target?: string; runs: number; change?: string },
): Promise<void> =>
  withWorkspace(async (workspace) => {
    const found = await getFinding(workspace, fingerprint, options.catalogue);
    const { version, finding } = found;
    const target = await resolveTargetForRerun(workspace, options.target ?? chooseRerunTarget(finding));
    const activePolicy = await resolvePolicyOptions(
      workspace,
      await loadCatalogueGraph(workspace, version.id),
      options,
      version,
    );
    const prepared = await prepareFindingRerun(workspace, found, {
      target,
      guard: activePolicy,
      runs: options.runs,
      change: options.change,
    });
    printToStderr(describeCostEstimate(prepared.estimate));
    await runCampaignInTerminal(workspace, () => startCampaign(workspace, version.id, prepared), {
      json: options.json,
      attaches: target.kind === 'attach',
    });
    const after = (await getFinding(workspace, fingerprint, version.catalogue)).finding;
    printToStderr([`The finding is ${after.status}.`, ...describeStatus(after)].join('\n'));
  });

const readReplacedBaseline = (file: string | undefined): Baseline =>
  file && hasContents(file) ? baselineFileFormat.read(readSourceFile(file)) : { accepted: [] };

const handleBaseline = (
  campaign: string | undefined,
  options: Options & { out?: string; reason?: string; until?: string },
): Promise<void> =>
  withWorkspace(async (workspace) => {
    const { catalogue, out, reason, until } = options;
    const rest = (reason ?? until) ? parseUserInput(riskAcceptanceSchema, { reason: reason ?? '', until }) : undefined;
    const { findings, runs } = await loadFindings(workspace, { campaign, catalogue });
    const accepted = toBaselineEntries(
      findings.map((each) => (each.status === 'accepted' ? each : { ...each, acceptance: rest })),
    );
    const { accepted: attempts = [], unassessed = [] } = rest ? buildUnresolvedRiskBaseline(runs, rest) : {};
    const old = readReplacedBaseline(out);
    // No run gives the entries for `diff`, so nothing would write them again.
    const kept = old.accepted.filter(({ fingerprint }) => !fingerprint);
    const all = {
      accepted: [...uniqBy([...accepted, ...attempts], ({ fingerprint = '' }) => fingerprint), ...kept],
      ...(unassessed.length > 0 && { unassessed }),
      ...(old.flagged && { flagged: old.flagged }),
    };
    writeToFileOrStdout(baselineFileFormat.write(all, detectFileSyntax(out ?? '.yaml')), out);
    printToStderr(`${formatCount(accepted.length, 'accepted finding')}, of ${findings.length}.`);
    for (const { tool, program } of unassessed)
      printToStderr(`Accepted unassessed: ${program ? `${program} through` : 'every call to'} ${tool}.`);
    for (const { tool, reason, until } of listDroppedEntries(old, all, getTodayIsoDate()))
      printToStderr(`No longer accepted: an entry for ${tool}, until ${until} (${reason}).`);
  });

export function createFindingsCommand(): Command {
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
    .addOption(createJsonOption())
    .action(handleList);
  sub('show <fingerprint>', 'its story, shortest chain, rates and status', 'show 4f1c9a07d2b35e68')
    .addOption(createJsonOption())
    .action(handleShow);
  sub(
    'accept <fingerprint>',
    'accept its risk for a time',
    'accept 4f1c9a07d2b35e68 --reason "The vendor is under NDA" --until 2031-03-31',
  )
    .requiredOption('--reason <text>', 'why')
    .requiredOption('--until <date>', 'the last day on which that holds')
    .action(handleAccept);
  sub('reopen <fingerprint>', 'take an acceptance back', 'reopen 4f1c9a07d2b35e68').action(handleReopen);
  withPolicyOptions(
    sub(
      'rerun <fingerprint>',
      'run its scenarios again after a change, to see whether it is fixed',
      'rerun 4f1c9a07d2b35e68 --policy policy.yaml',
    ),
  )
    .option('--target <name>', 'default: the one that did it most often')
    .option('--runs <n>', 'how many', createWholeNumberParser(1, 100), DEFAULT_RERUN_COUNT)
    .option('--change <text>', "what changed that HarmFlow cannot see, such as a harness's prompt")
    .addOption(createJsonOption())
    .action(handleRerun);
  sub(
    'baseline [campaign]',
    'write the accepted findings as a file for --baseline',
    'baseline cmg1x9k2p0000 --out baseline.yaml',
  )
    .option('--reason <text>', 'with --until, take in every other finding, attempt and unassessed call too')
    .option('--until <date>', 'the expiry for those')
    .option('--out <file>', 'default: standard output')
    .action(handleBaseline);
  return command;
}
