import { uniq } from 'es-toolkit';
import type { Graph } from '../../graph/graph';
import { getErrorMessage } from '../../support/errors';
import { type HarmRule, harmRuleSchema } from '../../taxonomy/harm-rule';
import { findArgumentNameMistake, findUntestedArgument } from '../argument-names';
import { listDeploymentRuleMistakes } from '../rule-mistakes';
import type { ProposedRule, RuleDraftAnswer } from './prompt';
import type { DraftedRule, UnexpressedSentence } from './report';
import type { PolicySentence } from './sentences';

const MAX_REPAIRS = 2;
const MAX_REASON_LENGTH = 400;

type FaultyRule = ProposedRule & { mistakes: string[] };

export interface RuleRepairRequest {
  repair: FaultyRule[];
  leftOut: number[];
}

export interface DraftedPart {
  drafts: DraftedRule[];
  unexpressed: UnexpressedSentence[];
  /** Why a repair could not be asked for. */
  fault?: string;
}

const toOneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();

const toHarmRule = ({ name, harm, tools, when }: ProposedRule): HarmRule => ({
  name: toOneLine(name),
  harm,
  tools: uniq(tools),
  ...(when.trim() && { when: when.trim() }),
});

function listDraftMistakes(graph: Graph, proposed: ProposedRule): string[] {
  const rule = toHarmRule(proposed);
  const { tools = [], when } = rule;
  const mistakes = [
    ...(proposed.sentences.length === 0 ? ['It names none of the sentences that were given.'] : []),
    ...(harmRuleSchema.safeParse(rule).error?.issues ?? []).map(({ path, message }) => `${path.join('.')}: ${message}`),
    ...listDeploymentRuleMistakes([rule], graph).map(({ message }) => message),
  ];
  if (mistakes.length > 0 || !when) return mistakes;
  return [findArgumentNameMistake(graph, tools, when) ?? findUntestedArgument(graph, tools, when) ?? []].flat();
}

/** The faulty rules that an answer neither gives again nor gives up. One rule in it stands for at most one of them. */
function listIgnoredRules(faulty: readonly FaultyRule[], { rules, unexpressed }: RuleDraftAnswer): FaultyRule[] {
  const unpaired = new Set(rules);
  const pair = (fits: (rule: ProposedRule) => boolean): boolean => {
    const found = [...unpaired].find(fits);
    return found !== undefined && unpaired.delete(found);
  };
  return faulty
    .filter(({ name }) => !pair((rule) => rule.name === name))
    .filter(({ sentences }) => !pair((rule) => rule.sentences.some((each) => sentences.includes(each))))
    .filter(({ sentences }) => !sentences.every((each) => unexpressed.some(({ sentence }) => sentence === each)));
}

/** Asks for the rules in some sentences, and has the model mend its mistakes. It throws only if the first ask does. */
export async function draftRulesForPart(
  graph: Graph,
  sentences: readonly PolicySentence[],
  ask: (repair?: RuleRepairRequest) => Promise<RuleDraftAnswer>,
): Promise<DraftedPart> {
  const numbers = sentences.map(({ number }) => number);
  const valid: ProposedRule[] = [];
  const declined = new Map<number, RuleDraftAnswer['unexpressed'][number]>();
  let faulty: FaultyRule[] = [];
  const findCiting = <Rule extends ProposedRule>(rules: Rule[], number: number): Rule | undefined =>
    rules.find((rule) => rule.sentences.includes(number));

  function take(answer: RuleDraftAnswer): void {
    const isRepeat = ({ name, when }: ProposedRule): boolean =>
      valid.some((each) => each.name === name && each.when === when);
    faulty = listIgnoredRules(faulty, { ...answer, rules: answer.rules.filter((rule) => !isRepeat(rule)) });
    for (const each of answer.unexpressed) declined.set(each.sentence, each);
    for (const given of answer.rules) {
      const rule = { ...given, sentences: numbers.filter((number) => given.sentences.includes(number)) };
      const mistakes = listDraftMistakes(graph, rule);
      const twin = valid.find(({ tools, when }) => when === rule.when && tools.join() === rule.tools.join());
      if (mistakes.length > 0) faulty.push({ ...rule, mistakes });
      else if (twin) twin.sentences.push(...rule.sentences);
      else valid.push(rule);
    }
  }

  take(await ask());
  let fault: string | undefined;
  for (let round = 0; round < MAX_REPAIRS && !fault; round++) {
    const leftOut = numbers.filter((number) => !declined.has(number) && !findCiting([...valid, ...faulty], number));
    if (faulty.length + leftOut.length === 0) break;
    await ask({ repair: faulty, leftOut }).then(take, (error) => (fault = getErrorMessage(error)));
  }

  function explain(number: number): Pick<UnexpressedSentence, 'cause' | 'reason' | 'harm'> | undefined {
    const [failed, given] = [findCiting(faulty, number), declined.get(number)];
    if (failed)
      return { cause: 'invalid', reason: `The model's rule was not valid. ${failed.mistakes[0]}`, harm: failed.harm };
    if (given?.harm) return { cause: 'no-condition', reason: given.reason, harm: given.harm };
    if (findCiting(valid, number)) return undefined;
    return given
      ? { cause: 'no-rule', reason: given.reason }
      : { cause: 'unanswered', reason: 'The model left it out.' };
  }
  return {
    fault,
    drafts: valid.map((rule) => ({
      rule: toHarmRule(rule),
      from: sentences.filter(({ number }) => rule.sentences.includes(number)),
    })),
    unexpressed: sentences.flatMap((sentence) => {
      const found = explain(sentence.number);
      if (!found) return [];
      const reason = toOneLine(found.reason.slice(0, MAX_REASON_LENGTH)) || 'The model gave no reason.';
      return { ...sentence, ...found, reason, isPartial: findCiting(valid, sentence.number) !== undefined };
    }),
  };
}
