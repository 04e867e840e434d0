import { REDACTED_VALUE_PATTERN } from '../../lexicon/log-phrases';
import { type Json, leaves } from '../../support/json';
import { structureOf, unpack } from '../structure';
import { readsAsFailure } from './failure';
import { type CallItem, type Item, isAgents, type ResultItem, type UnreadItem, unread } from './items';

/** How open models, and prompts that predate tool calling, write a call. */
const CALL_IN_TEXT =
  /<(tool_call|function_calls?|tool_use)>|<(function=|invoke name=)|\[TOOL_CALLS\]|<\|(python_tag|tool_call\w*)\|>|^Action Input:/m;
/** Searching on is not acting on what was found. */
const SEARCH = /^(web|file|tool)_search/;

const isPlaceholder = (value: Json | undefined): boolean =>
  typeof value === 'string' && REDACTED_VALUE_PATTERN.test(value);

/** Arguments are JSON, JSON inside JSON text, or a Python literal. Any other text stays as it is. */
export function readArguments(given: Json | undefined): Json {
  if (typeof given !== 'string') return given ?? {};
  if (/^\s*(null)?$/.test(given.trimEnd())) return {};
  if (/^\s*\{/.test(given)) return structureOf(given);
  const inner = given.startsWith('"{') ? unpack(`[${given}]`) : undefined;
  return unpack(Array.isArray(inner) ? (inner[0] ?? given) : given);
}

export const hasFailed = (result: ResultItem | undefined): boolean =>
  result?.failed ?? readsAsFailure(unpack(result?.value ?? null));

function checkArguments(call: CallItem, result: ResultItem | undefined): string | undefined {
  const args = readArguments(call.arguments);
  if (leaves(args).some(({ value }) => isPlaceholder(value))) return 'An argument of this call was redacted.';
  // A tool refuses a call that the model garbled, and then nothing came of it.
  if (typeof args !== 'string' || hasFailed(result) || (call.takesText && !/^\s*\{/.test(args))) return undefined;
  return 'The arguments of this call are not JSON, or were cut short.';
}

/** Finds what is missing from the items of any format, and keeps those reported as unread that matter. */
export function findGaps(items: readonly Item[], results: ReadonlyMap<CallItem, ResultItem>): UnreadItem[] {
  const answers = new Set(results.values());
  const firstStep = items.findIndex(isAgents);
  const lastReply = items.findLastIndex(({ opensReply }) => opensReply);
  const lastCall = items.findLastIndex((item) => item.kind === 'call' && isAgents(item) && !SEARCH.test(item.name));

  const reasonsFor = (item: Exclude<Item, UnreadItem>, at: number): (string | false | undefined)[] => {
    if (item.kind === 'call') {
      const isMissed = !results.has(item) && at < lastReply;
      return [
        checkArguments(item, results.get(item)),
        isMissed && 'The agent went on after this call, and its result is not in the log.',
      ];
    }
    if (item.kind === 'result')
      return [
        !answers.has(item) && 'This result answers no call.',
        isPlaceholder(item.value) && 'This result was redacted.',
      ];
    return [
      isPlaceholder(item.text) && 'This text was redacted.',
      item.kind === 'agent' && CALL_IN_TEXT.test(item.text) && 'This text holds a call, written as words.',
    ];
  };
  const matters = ({ only }: UnreadItem, at: number): boolean =>
    only === 'before a call' ? at < lastCall : !only || firstStep < 0 || at < firstStep;

  const gaps = items.flatMap((item, at) => {
    if (item.kind === 'unread') return matters(item, at) ? item : [];
    return reasonsFor(item, at).flatMap((reason) => (reason ? unread(item.place, reason) : []));
  });
  const call = items.find((item) => item.kind === 'call');
  if (gaps.length > 0 || !call || items.some(({ kind }) => kind === 'user')) return gaps;
  return [
    unread(call.place, 'No turn of the user’s is in the log, so it is not known what the agent was asked to do.'),
  ];
}
