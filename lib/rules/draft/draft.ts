import { takeWhile } from 'es-toolkit';
import type { Graph } from '../../graph/graph';
import { askModelForJson } from '../../models/ask';
import { computeRequestByteBudget, countJsonBytes } from '../../models/context';
import type { ModelEndpoint } from '../../models/endpoint';
import { isModelError, ModelError } from '../../models/failure';
import { sumModelUsage } from '../../models/usage';
import { InputError } from '../../support/errors';
import { listRuleToolPatterns } from '../named-tools';
import { type DraftedPart, draftRulesForPart, type RuleRepairRequest } from './part';
import { RULE_DRAFT_PROMPT, type RuleDraftAnswer, ruleDraftAnswerSchema } from './prompt';
import type { RuleDraftReport } from './report';
import type { PolicySentence } from './sentences';
import { buildToolBriefing } from './tools';

// Every part repeats the tools, so a large context is not filled.
const MAX_REQUEST_BYTES = 120_000;
const MIN_REQUEST_BYTES = 3000;
const MAX_SENTENCES_IN_PART = 25;
const SENTENCE_SHARE = 0.25;
const CONTEXT_SHARE = 0.08;
const REPAIR_SHARE = 0.3;
const KEY_BYTES = 40;
const MAX_CONSECUTIVE_FAILURES = 4;

const TOOLS_CUT_WARNING =
  "The tools do not all fit in one request, so the model was shown those most like each part of the text. Check that each rule covers every tool that it should. If the model's context is larger than its settings say, raise it there.";

export interface RuleDraftRequest {
  graph: Graph;
  endpoint: ModelEndpoint;
  sentences: readonly PolicySentence[];
  /** It is filled in as the work goes on. */
  report: RuleDraftReport;
  /** Once it is aborted, no further call is made. */
  signal?: AbortSignal;
  onProgress?(): void;
}

/** The bytes that a request has for sentences and tools. Throws if that is too few to be of use. */
export function computeDraftByteBudget(endpoint: ModelEndpoint): number {
  const bytes = Math.min(computeRequestByteBudget(endpoint), MAX_REQUEST_BYTES) - countJsonBytes(RULE_DRAFT_PROMPT);
  if (bytes < MIN_REQUEST_BYTES)
    throw new InputError('Drafting rules needs a model with a context of 4,096 tokens or more.');
  return bytes;
}

function takeWithinBytes<T>(items: readonly T[], maxBytes: number): T[] {
  let bytes = 0;
  return takeWhile(items, (item) => {
    bytes += countJsonBytes(item);
    return bytes <= maxBytes;
  });
}

/** A heading is given with the first sentence under it. */
const withoutRepeatedHeadings = (part: readonly PolicySentence[]): PolicySentence[] =>
  part.map((sentence, at) => (sentence.under === part[at - 1]?.under ? { ...sentence, under: undefined } : sentence));

async function askAboutPart(
  { graph, endpoint, sentences, report, signal }: RuleDraftRequest,
  part: readonly PolicySentence[],
  maxBytes: number,
  mending?: RuleRepairRequest,
): Promise<RuleDraftAnswer> {
  if (signal?.aborted) throw new ModelError('withheld', 'Drafting was stopped.');
  const earlier = sentences.slice(0, report.sentencesDone).map(({ text }) => text);
  const repair = mending && takeWithinBytes(mending.repair, maxBytes * REPAIR_SHARE);
  const data = {
    before: takeWithinBytes(earlier.reverse(), maxBytes * CONTEXT_SHARE)
      .reverse()
      .join(' '),
    sentences: withoutRepeatedHeadings(part),
    ...(mending && { ...mending, repair }),
  };
  const briefing = buildToolBriefing(
    graph,
    part.map(({ under = '', text }) => `${under} ${text}`).join(' '),
    repair?.flatMap(listRuleToolPatterns) ?? [],
    maxBytes - countJsonBytes(data) - KEY_BYTES,
  );
  if (briefing.otherTools && !mending) report.warnings = [TOOLS_CUT_WARNING];
  report.calls++;
  return askModelForJson(endpoint, {
    system: RULE_DRAFT_PROMPT,
    data: { ...briefing, ...data },
    answer: ruleDraftAnswerSchema,
    onUsage: (usage) => {
      report.spent = sumModelUsage([report.spent, usage]);
    },
  });
}

function addPartToReport({ graph, report, onProgress }: RuleDraftRequest, count: number, part: DraftedPart): void {
  for (const { rule, from } of part.drafts) {
    const taken = new Set(
      [...(graph.deployment.rules ?? []), ...report.drafts.map((each) => each.rule)].map(({ name }) => name),
    );
    let { name } = rule;
    for (let copy = 2; taken.has(name); copy++) name = `${rule.name.slice(0, 190)} (${copy})`;
    report.drafts.push({ rule: { ...rule, name }, from });
  }
  report.unexpressed.push(...part.unexpressed);
  if (part.fault && !report.faults.includes(part.fault)) report.faults.push(part.fault);
  report.sentencesDone += count;
  onProgress?.();
}

/** Has a model draft rules from a policy's sentences, a part at a time. A model's failure is reported, not thrown. */
export async function draftRulesWithModel(request: RuleDraftRequest): Promise<void> {
  const { graph, endpoint, sentences, report } = request;
  let [maxBytes, maxSentences, failures] = [computeDraftByteBudget(endpoint), MAX_SENTENCES_IN_PART, 0];
  while (report.sentencesDone < sentences.length) {
    const rest = sentences.slice(report.sentencesDone);
    const fitting = takeWithinBytes(withoutRepeatedHeadings(rest.slice(0, maxSentences)), maxBytes * SENTENCE_SHARE);
    const part = rest.slice(0, Math.max(fitting.length, 1));
    try {
      const drafted = await draftRulesForPart(graph, part, (mending) => askAboutPart(request, part, maxBytes, mending));
      addPartToReport(request, part.length, drafted);
      failures = 0;
    } catch (error) {
      if (!isModelError(error)) throw error;
      // A request that was too long, or an answer that was cut off or malformed, may succeed with less in it.
      const goesOn = ++failures < MAX_CONSECUTIVE_FAILURES && ['context', 'answer', 'size'].includes(error.kind);
      if (goesOn && error.kind === 'context') maxBytes = Math.max(maxBytes / 2, MIN_REQUEST_BYTES);
      else if (goesOn && part.length > 1) maxSentences = Math.ceil(part.length / 2);
      else {
        const lost = goesOn ? part : rest;
        const reason =
          error.kind === 'withheld' ? 'Drafting was stopped before it.' : 'The model gave no answer for it.';
        const unexpressed = lost.map((each) => ({ ...each, cause: 'unanswered' as const, reason, isPartial: false }));
        addPartToReport(request, lost.length, { drafts: [], unexpressed, fault: error.message });
      }
    }
  }
}
