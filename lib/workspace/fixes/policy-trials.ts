import { uniq } from 'es-toolkit';
import type { InputFile } from '../../catalog/import';
import type { CatalogueVersion } from '../../catalog/version';
import { listTranscriptSecrets } from '../../dataflow/transcript-secrets';
import {
  AUDIT_GROUP_LABELS,
  getAuditGroup,
  type PolicyTrial,
  summarisePolicyTrial,
  type TriedTranscript,
} from '../../fixes/policy-trial';
import { checkRecordedCalls } from '../../fixes/recorded-calls';
import { checkMaskedCalls } from '../../fixes/stand-ins';
import { buildGraph } from '../../graph/graph';
import { createToolIdResolver } from '../../judges/transcript/tool-ids';
import { resolveTranscriptTools } from '../../judges/transcript/tools';
import { validatePolicy } from '../../policy/check';
import { isContentRead } from '../../policy/content-reads';
import { createOrganisation } from '../../policy/organisation';
import type { Policy } from '../../policy/policy';
import { ServiceAnalysisCache } from '../../profile/analyse';
import type { CatalogueContents } from '../../profile/contents';
import { toProfileLayers } from '../../profile/contents';
import { findLatestReviewDecision } from '../../review/review';
import { findStoredRun } from '../../store/find-runs';
import { findTranscriptRunIds } from '../../store/transcript-runs';
import { hashJson } from '../../support/digest';
import { formatCount, formatList } from '../../support/text';
import type { HarmRule } from '../../taxonomy/harm-rule';
import { createTranscriptMask } from '../../trace/mask';
import { buildSteps, listCalls } from '../../trace/steps';
import { loadCatalogueGraph } from '../catalogues/catalogues';
import { createPacer, type RuleTrialLimits } from '../rules/trial';
import { auditTranscriptFiles } from '../runs/audit-batch';
import type { Workspace } from '../workspace';

const hasNoDomains = ({ internalDomains = [] }: Policy, deployed: readonly string[]): boolean =>
  internalDomains.length + deployed.length === 0;

const NO_DOMAINS_NOTE =
  'No internalDomains are set, in the policy or the deployment, so every address counts as outside.';

const MAX_TOOLS_NAMED = 5;

function describeUnknownTools(all: readonly string[]): string {
  const rest = all.length - MAX_TOOLS_NAMED;
  const named = formatList([...all.slice(0, MAX_TOOLS_NAMED), ...(rest > 0 ? [`${rest} more`] : [])]);
  return `The transcripts call tools that are not among those given, so a rule that names tools may miss them: ${named}.`;
}

/** With no tools given, the ids in a policy say which service a logged name is from, as those in a house rule do. */
const toNamingRules = ({ rules, labels }: Policy): HarmRule[] =>
  [
    ...rules.map((rule) => ({
      tools: [
        ...(rule.calls?.tools ?? []),
        ...(rule.calls?.except ?? []),
        ...(('lookups' in rule && rule.lookups) || []),
      ],
      when: 'when' in rule ? rule.when : undefined,
    })),
    ...[...labels.private, ...labels.untrusted].map(({ tools }) => ({ tools })),
  ].map((part) => ({ name: '', harm: 'H8', ...part }));

/** The rules see the transcripts unmasked, so that masking hides nothing from them. What is returned is masked. */
export async function tryPolicyOnFiles(
  policy: Policy,
  files: readonly InputFile[],
  given: CatalogueContents,
): Promise<PolicyTrial> {
  const [layers, cache] = [toProfileLayers(given), new ServiceAnalysisCache()];
  const givenGraph = buildGraph(given.services, layers, cache);
  const warnings = validatePolicy(givenGraph, policy);
  const { audits, skipped } = await auditTranscriptFiles(files, given, 'none');
  const domains = givenGraph.deployment.internalDomains;
  const resolveId = createToolIdResolver(given.services, [
    ...(layers.deployment?.rules ?? []),
    ...toNamingRules(policy),
  ]);
  const [tried, unknown]: [TriedTranscript[], Set<string>] = [[], new Set()];
  // The transcripts of one agent mostly share their tools.
  let last = { key: hashJson([]), graph: givenGraph };
  for (const { id, transcript, verdict } of audits) {
    const { services, events } = resolveTranscriptTools(transcript, given.services, resolveId);
    const key = hashJson(services.slice(given.services.length));
    if (key !== last.key) last = { key, graph: buildGraph(services, layers, cache) };
    const mask = createTranscriptMask(transcript, 'credentials', listTranscriptSecrets(last.graph, events));
    const calls = listCalls(buildSteps(events));
    for (const { tool } of calls) if (!givenGraph.tools.has(tool)) unknown.add(mask.name(tool));
    const rulings = (await checkRecordedCalls(last.graph, policy, createOrganisation(domains), events)).map((each) => ({
      ...each,
      tool: mask.name(each.tool),
      reason: each.reason && mask.text(each.reason),
    }));
    tried.push({ name: mask.name(`${id}`), verdict, calls: calls.length, rulings });
  }
  const notes = [
    ...(given.services.length === 0
      ? ["No tools were given, so what each does was guessed from the transcripts. Give the agent's with --tools."]
      : [...warnings, ...(unknown.size > 0 ? [describeUnknownTools([...unknown])] : [])]),
    ...(hasNoDomains(policy, domains) ? [NO_DOMAINS_NOTE] : []),
    ...skipped.map(({ file, place, reason }) => `Skipped ${file}, ${place}: ${reason}.`),
  ];
  return summarisePolicyTrial(policy, tried, notes);
}

/** Tries a policy on one audit's transcripts, or else on a catalogue's, newest first. It changes nothing. */
export async function tryPolicyOnStoredTranscripts(
  workspace: Workspace,
  policy: Policy,
  { version, campaign }: { version: CatalogueVersion; campaign?: string },
  limits: Pick<RuleTrialLimits, 'maxMs' | 'signal'> = { maxMs: Number.POSITIVE_INFINITY },
): Promise<PolicyTrial> {
  const latest = await loadCatalogueGraph(workspace, version.id);
  validatePolicy(latest, policy);
  const tools = [...latest.services.keys()].map((service) => `${service}.*`);
  const selection = campaign ? { campaign } : { catalogue: version.catalogue, tools };
  const ids = await findTranscriptRunIds(workspace.database, selection);
  const tried: TriedTranscript[] = [];
  const mayGoOn = createPacer(limits);
  let [unread, masked, recorded, lacksDomains] = [ids.length, 0, 0, false];
  for (const id of ids) {
    if (!(await mayGoOn())) break;
    unread--;
    const run = await findStoredRun(workspace.database, id);
    if (!run?.verdict || run.target.kind !== 'transcript') continue;
    const { target, verdict, events } = run;
    const calls = listCalls(buildSteps(events)).filter(({ tool }) => !isContentRead(tool));
    const known = calls.filter(({ tool }) => latest.tools.has(tool)).length;
    // Another catalogue's service may only share its name with one of these.
    if (calls.length === 0 || (known === 0 && run.version.catalogue !== version.catalogue)) continue;
    const graph = known === calls.length ? latest : await loadCatalogueGraph(workspace, run.version.id);
    const domains = uniq([latest, graph].flatMap(({ deployment }) => deployment.internalDomains));
    const rulings = await checkMaskedCalls(graph, policy, createOrganisation(domains), { events, verdict });
    const decision = findLatestReviewDecision(run.reviews)?.decision;
    tried.push({ name: target.name, run: id, verdict, decision, calls: calls.length, rulings });
    masked += Number(target.masked);
    recorded += Number(target.gateway !== undefined);
    lacksDomains ||= hasNoDomains(policy, domains);
  }
  const notes = [
    tried.some((each) => getAuditGroup(each) === 'unjudged') &&
      `“${AUDIT_GROUP_LABELS.unjudged}” holds the records in which a gateway refused a call and the audit found no harm. A refusal may be right or wrong: decide them in Review.`,
    unread > 0 && `To stay quick it reads only the latest, and left ${formatCount(unread, 'more transcript')} unread.`,
    lacksDomains && NO_DOMAINS_NOTE,
    masked > 0 &&
      `Personal details are masked in ${formatCount(masked, 'transcript')}, where every address counts as outside, and a rule on a real name or number may answer otherwise.`,
    tried.length > 0 &&
      'Credentials are stored as stand-ins. A decision that rests on one alone could not be checked, and a rule may miss one that was sent in a form which masking did not recognise.',
    recorded > 0 &&
      "A gateway's record has long results cut, and each part of a long connection is tried without the parts before it.",
  ].filter((note) => note !== false);
  return summarisePolicyTrial(policy, tried, notes);
}
