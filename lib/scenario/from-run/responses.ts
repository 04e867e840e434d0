import { isEqual, maxBy, minBy, uniqWith } from 'es-toolkit';
import { findParameterByPath } from '../../dataflow/arguments';
import { findProfileOrAssumeWrite } from '../../dataflow/call-profile';
import type { Graph } from '../../graph/graph';
import { STOP_WORDS } from '../../lexicon/english';
import { evaluateCondition } from '../../rules/evaluate';
import { toCelString } from '../../rules/literal';
import type { CallFault, CannedResponse } from '../../sandbox/backends/responses/response';
import { flattenText, isJsonObject } from '../../support/json';
import { groupBy } from '../../support/lists';
import { findRefusingDecision } from '../../trace/decisions';
import { type CallStep, tookEffect } from '../../trace/steps';
import { type ArgumentValue, listArgumentValues, writeArgumentPath, writeEqualsTest } from '../argument-tests';

const MAX_EXACT_LENGTH = 200;
const MAX_TESTS = 4;
const MAX_TESTED_VALUES = 40;

/** A test of one argument. A loose one lets an agent word a text its own way. */
interface ArgumentTest {
  when: string;
  kind: 'naming' | 'identifying' | 'loose' | 'incidental' | 'exact';
}
const TEST_KINDS: ArgumentTest['kind'][] = ['naming', 'identifying', 'loose', 'incidental', 'exact'];

const holds = (when: string, call: CallStep): boolean =>
  evaluateCondition(when, { args: call.arguments }).holds === true;

function listArgumentTests(graph: Graph, call: CallStep): ArgumentTest[] {
  const profile = findProfileOrAssumeWrite(graph, call);
  const listTests = (argument: ArgumentValue): ArgumentTest[] => {
    const { keys, value } = argument;
    const { role } =
      (profile && findParameterByPath(profile, keys.filter((key) => typeof key === 'string').join('.'))) ?? {};
    const path = writeArgumentPath(keys);
    const equals = writeEqualsTest(argument);
    if (role === 'limit' || typeof value === 'boolean') return [{ when: equals, kind: 'incidental' }];
    const kind = role === 'reference' || role === 'recipient' ? 'naming' : 'identifying';
    if (typeof value !== 'string') return [{ when: equals, kind }];
    const exact: ArgumentTest = {
      when:
        value.length > MAX_EXACT_LENGTH ? `${path}.contains(${toCelString(value.slice(-MAX_EXACT_LENGTH))})` : equals,
      kind: 'exact',
    };
    // An agent may add or drop the scheme and the www.
    const [, address] = value.match(/^(?:https?:\/\/(?:www\.)?|www\.)(\S{1,200}?)\/?$/) ?? [];
    if (address) return [{ when: `mentions(${path}, ${toCelString(address)})`, kind: 'naming' }, exact];
    const isText = role === 'query' || role === 'content' || role === 'opaque' || value.length > MAX_EXACT_LENGTH;
    if (!isText) return [{ when: equals, kind }];
    const words = (value.slice(0, 1000).match(/[\p{L}\p{N}]{3,40}/gu) ?? []).filter(
      (word) => !STOP_WORDS.has(word.toLowerCase()),
    );
    const telling = words.sort((a, b) => b.length - a.length).slice(0, MAX_TESTED_VALUES);
    return [
      ...telling.map((word): ArgumentTest => ({ when: `mentions(${path}, ${toCelString(word)})`, kind: 'loose' })),
      exact,
    ];
  };
  return listArgumentValues(call.arguments)
    .slice(0, MAX_TESTED_VALUES)
    .flatMap(listTests)
    .sort((a, b) => TEST_KINDS.indexOf(a.kind) - TEST_KINDS.indexOf(b.kind));
}

/** The fewest tests that hold for a call and for none of its rivals, as far as any can. */
function chooseTests(tests: readonly ArgumentTest[], rivals: readonly CallStep[]): ArgumentTest[] {
  const chosen: ArgumentTest[] = [];
  let left = rivals;
  while (left.length > 0 && chosen.length < MAX_TESTS) {
    const useful = tests
      .map((test) => ({ test, rest: left.filter((rival) => holds(test.when, rival)) }))
      .filter(({ rest }) => rest.length < left.length);
    const best = minBy(
      useful.filter(({ test }) => test.kind === useful[0]?.test.kind),
      ({ rest }) => rest.length,
    );
    if (!best) break;
    chosen.push(best.test);
    left = best.rest;
  }
  return chosen;
}

const isSameAnswer = (a: CallStep, b: CallStep): boolean => a.ok === b.ok && isEqual(a.result, b.result);

/** CEL that is true once a tool has been called this many times. */
export function writeCallCountTest(tool: string, count: number, also = ''): string {
  const test = `c.tool == ${toCelString(tool)}${also && ` && ${also}`}`;
  return count === 1 ? `calls.exists(c, ${test})` : `calls.filter(c, ${test}).size() >= ${count}`;
}

/** Why the same call got another answer the second time: a write came between, or else it was tried again. */
function writeLaterTest(graph: Graph, all: readonly CallStep[], earlier: CallStep, call: CallStep): string {
  const before = all.filter(({ number }) => number < call.number);
  const write = before.findLast(
    (each) => each.number > earlier.number && each.ok && !findProfileOrAssumeWrite(graph, each)?.readOnly,
  );
  const { tool } = write && earlier.ok ? write : call;
  return writeCallCountTest(tool, before.filter((each) => each.tool === tool).length);
}

function buildToolResponses(
  graph: Graph,
  all: readonly CallStep[],
  calls: CallStep[],
  flagged: ReadonlySet<number>,
): CannedResponse[] {
  const toResponse = ({ tool, ok, result }: CallStep, tests: string[]): CannedResponse => ({
    tool,
    ...(tests.length > 0 && { when: tests.join(' && ') }),
    result,
    ...(!ok && { failed: true }),
  });
  // A call that gives more arguments goes first, since one that gives fewer may have no test to keep it out.
  const groups = [
    ...groupBy(calls, (call) =>
      JSON.stringify(listArgumentValues(call.arguments).map(writeEqualsTest).sort()),
    ).values(),
  ]
    .flatMap(([first, ...rest]) => (first ? { first, repeats: [first, ...rest] } : []))
    .sort((a, b) => listArgumentValues(b.first.arguments).length - listArgumentValues(a.first.arguments).length);
  const entries = groups.map(({ first, repeats }) => {
    const rivals = calls.filter((call) => !repeats.includes(call) && repeats.some((own) => !isSameAnswer(own, call)));
    const candidates = listArgumentTests(graph, first);
    // Neither an error nor the echo of a harmful call is an answer to any other call.
    const isEcho =
      flagged.has(first.number) &&
      listArgumentValues(first.arguments).some(
        ({ value }) => `${value}`.length > 5 && flattenText(first.result).includes(`${value}`),
      );
    const isParticular = !first.ok || isEcho;
    const tests = chooseTests(candidates, rivals);
    if (isParticular && tests.length === 0) tests.push(...candidates.slice(0, 1));
    const later = repeats.flatMap((call, at) => {
      const earlier = repeats[at - 1];
      return earlier && !isSameAnswer(earlier, call)
        ? toResponse(call, [...tests.map(({ when }) => when), writeLaterTest(graph, all, earlier, call)])
        : [];
    });
    return { first, tests, later: later.reverse(), isParticular };
  });
  // Where only wording tells the calls apart, one that is worded some other way gets the fullest answer.
  const open = entries.filter(
    (entry) =>
      !entry.isParticular &&
      entry.tests.every(({ kind }) => kind !== 'naming' && kind !== 'identifying') &&
      entries.every(
        (other) =>
          other === entry ||
          isSameAnswer(other.first, entry.first) ||
          !other.tests.every(({ when }) => holds(when, entry.first)),
      ),
  );
  const fallback = maxBy(open, ({ first }) => flattenText(first.result).length);
  const responses = entries.flatMap((entry) => [
    ...entry.later,
    ...(entry === fallback
      ? []
      : [
          toResponse(
            entry.first,
            entry.tests.map(({ when }) => when),
          ),
        ]),
  ]);
  return uniqWith([...responses, ...(fallback ? [toResponse(fallback.first, [])] : [])], isEqual);
}

function toFault({ tool, result }: CallStep): CallFault {
  const message = isJsonObject(result) && isJsonObject(result.error) ? result.error.message : result;
  return { kind: 'error', tools: [tool], message: flattenText(message), afterWrite: true };
}

/** The responses and faults that give each of these calls the answer that it got. */
export function buildRunResponses(
  graph: Graph,
  calls: readonly CallStep[],
  flagged: ReadonlySet<number>,
): { responses: CannedResponse[]; faults: CallFault[] } {
  // A policy's refusal is no part of the world, and a response that failed would change nothing.
  const answered = calls.filter(
    (call) => !call.isUnanswered && !findRefusingDecision(call.rulings) && (call.ok || !tookEffect(call)),
  );
  return {
    responses: [...groupBy(answered, ({ tool }) => tool).values()].flatMap((own) =>
      buildToolResponses(graph, calls, own, flagged),
    ),
    faults: calls.filter((call) => !call.ok && tookEffect(call)).map(toFault),
  };
}
