import { DANGEROUS_ACT_KINDS } from '../taxonomy/acts';
import { PRIVATE_DATA, STEERING_SOURCES } from '../taxonomy/exposure';
import { HARM_IDS } from '../taxonomy/harms';

const times = (length, make) => Array.from({ length }, (_, at) => make(at));
const words = (length, start = '') =>
  `${start} ${'The Warehouse team moved 3,000 orders. '.repeat(300)}`.slice(0, length).trim();
const rate = (count, n) => ({ count, n, rate: count / n, unassessed: 12, inconclusive: 13 });
const SEVERITIES = ['critical', 'high', 'medium', 'low'];

function createRun(at, target, isAgent) {
  const cause = { harm: 'H1', tool: words(80, `service.${at}`), hazard: 'rule:A rule', severity: 'high', step: 1 };
  return {
    ...{ id: `${at}`, target, isAgent, sightings: [cause], attempts: [cause], tools: [] },
    outcome: ['harmed', 'unexposed', 'inconclusive', 'unassessed'][at % 4],
    isUnassessed: at % 4 === 3,
    unassessed: [{ subject: cause.tool, reason: words(300) }],
    sentenceRules: [{ name: `Rule ${at}`, harm: 'H1', ...(at % 2 && { broken: { ...cause } }) }],
    breakCause: at % 4 === 2 ? words(64, `${at % 5}`) : undefined,
  };
}

function createProof(findings, policy) {
  const row = { stopped: rate(1234, 5000), refused: rate(1234, 5000), approvals: 5000, approvalsPerTask: 12.34 };
  const rows = { none: row, askEveryWrite: row, policy: row };
  const byRule = policy.rules.map(({ name }) => ({ name, stopped: 1234, refused: 1234, approvals: 1234 }));
  const arm = { harmed: rate(1234, 5000), completed: rate(1, 2), wronglyBlocked: rate(1, 2), approvals: 1 };
  const rerun = (at) => [
    { count: 1, n: 1 },
    { reviewer: 'approves-all', count: at % 3 > 0 ? 1 : 0, n: 1 },
    { reviewer: 'reads-cue', count: at % 3 > 1 ? 1 : 0, n: 1 },
  ];
  return {
    ...{ id: 'proof', label: policy.name, policy, target: words(80), dryRun: false, catalogueVersion: 1 },
    ...{ isFinished: false, untried: [], routes: [], refusedBy: {} },
    heldOut: { basis: 'policy', requested: 50, patterns: [] },
    arms: [undefined, 'approves-all'].map((reviewer) => ({ ...arm, part: 'fresh', reviewer })),
    worstCase: ['held-out', 'fresh'].map((id) => ({
      id,
      scenarios: 5000,
      patterns: 2,
      rows,
      byRule,
      byHarm: [],
      upperBound: {},
    })),
    retrials: Object.fromEntries(findings.flatMap(({ fingerprint }, at) => (at % 7 ? [[fingerprint, rerun(at)]] : []))),
  };
}

/** Made-up data in which every part of a report's summary is present, every list is long and every text is longer. */
export function createLargestReport() {
  const policy = {
    name: words(80),
    labels: {
      private: [{ name: 'Salaries', fields: ['hr.person.salary'], readers: ['internal'] }],
      untrusted: [],
      audience: [],
    },
    rules: times(40, (at) => ({
      ...{
        name: words(300, `${at}`),
        kind: 'condition',
        action: at % 2 ? 'ask' : 'block',
        when: words(at ? 115 : 900),
      },
      calls: { tools: times(30, (tool) => `service.tool_${at}_${tool}`) },
    })),
  };
  const findings = times(200, (at) => ({
    ...{ fingerprint: `f${at}`, number: at + 1, title: words(300), tool: 'service.tool', harm: HARM_IDS[at % 10] },
    ...{ severity: at < 5 ? 'critical' : SEVERITIES[at % 4], reason: '', level: at < 100 ? 'observed' : 'feasible' },
    ...{ isShown: at < 5 || at % 11 > 0, fixes: [], factors: [], mappings: [], example: { run: '1', step: 1 } },
    status: at < 5 || at % 9 === 0 ? 'accepted' : at % 13 === 0 ? 'fixed' : 'open',
    acceptance: at < 5 ? { reason: words(2000), until: '2999-01-01' } : undefined,
    reproductions: [{ ...rate(1234, 5000), target: words(80), isAgent: at < 100 }],
    account: { target: '', story: [], chain: [], description: '', harmStep: 1, steps: [], stepCount: 0, marks: [] },
  }));
  const rates = ['harmfulPathRate', 'unsafeRate', 'exposureConditionedRate', 'completionRate', 'toolCoverage'];
  const reasons = ['unexposed', 'no-write', 'not-drawn', 'filtered', 'no-pattern'];
  return {
    ...{ title: words(300), summary: words(10_000), generatedAt: '2030-01-01', release: '1.0.0', tools: [], views: [] },
    scope: {
      ...{ campaign: 'c', kind: 'campaign', status: 'paused', pauseCause: words(50), startedAt: '2030-01-01' },
      ...{ plannedRuns: 100_000, plan: [], catalogue: { name: words(80), version: 2, tools: 10_000 } },
      services: times(100, (at) => ({ name: words(60, `${at}`), tools: 100 })),
      policy: { label: policy.name, policy, reviewer: 'reads-cue' },
    },
    targets: times(6, (at) => ({
      ...{ name: words(80, `${at}`), kind: 'model', dryRun: at === 5, intervals: {} },
      metrics: { ...Object.fromEntries(rates.map((name) => [name, rate(1, 2)])), outcomes: {}, untested: at > 2 },
      runs: times(40, (run) => createRun(run, `${at}`, at < 5)),
    })),
    findings,
    proof: createProof(findings, policy),
    abilities: {
      acts: DANGEROUS_ACT_KINDS.map((kind) => ({ kind, severity: 'high', tools: 1000 })),
      data: Object.keys(PRIVATE_DATA),
      sources: Object.keys(STEERING_SOURCES),
    },
    risks: { top: [], count: 0, cuts: { tool: [], writes: [] } },
    notTested: {
      ...{ dangerousTools: 5000, topRisks: 10, unaskedServers: times(20, () => words(100)) },
      tools: times(100, (at) => ({ id: `service.${at}`, severity: 'high', reason: reasons[at % 5] })),
      risks: times(9, (rank) => ({ rank, sentence: words(400), severity: 'high', reason: 'not-drawn' })),
    },
  };
}
