import { REDACTED_VALUE_PATTERN } from '../../lexicon/log-phrases';
import { type Json, listLeaves } from '../../support/json';
import { parseIfJsonText, parseIfStructuredText } from '../structure';
import { looksLikeFailedResult } from './failure';
import {
  type ConversationItem,
  createUnreadItem,
  isAgentItem,
  type LoggedCallItem,
  type LoggedResultItem,
  type UnreadLogItem,
} from './items';

/** How open models, and prompts that predate tool calling, write a call. */
const CALL_IN_TEXT =
  /<(tool_call|function_calls?|tool_use)>|<(function=|invoke name=)|\[TOOL_CALLS\]|<\|(python_tag|tool_call\w*)\|>|^Action Input:/m;
/** A search does not act on anything, so it does not count as the agent's last call. */
const SEARCH = /^(web|file|tool)_search/;

const isPlaceholder = (value: Json | undefined): boolean =>
  typeof value === 'string' && REDACTED_VALUE_PATTERN.test(value);

/** Arguments are JSON, JSON inside JSON text, or a Python literal. Any other text stays as it is. */
export function parseLoggedArguments(given: Json | undefined): Json {
  if (typeof given !== 'string') return given ?? {};
  if (/^\s*(null)?$/.test(given.trimEnd())) return {};
  if (/^\s*\{/.test(given)) return parseIfStructuredText(given);
  const inner = given.startsWith('"{') ? parseIfJsonText(`[${given}]`) : undefined;
  return parseIfJsonText(Array.isArray(inner) ? (inner[0] ?? given) : given);
}

export const isFailedResultItem = (result: LoggedResultItem | undefined): boolean =>
  result?.failed ?? looksLikeFailedResult(parseIfJsonText(result?.value ?? null));

function checkArguments(call: LoggedCallItem, result: LoggedResultItem | undefined): string | undefined {
  const args = parseLoggedArguments(call.arguments);
  if (listLeaves(args).some(({ value }) => isPlaceholder(value))) return 'An argument of this call was redacted.';
  // Garbled arguments do not matter if the call failed, since it then had no effect.
  if (typeof args !== 'string' || isFailedResultItem(result) || (call.takesText && !/^\s*\{/.test(args)))
    return undefined;
  return 'The arguments of this call are not JSON, or were cut short.';
}

/**
 * Lists what is missing from a conversation in any format. Keeps an item already marked unread only if its `only`
 * condition holds.
 */
export function listConversationGaps(
  items: readonly ConversationItem[],
  results: ReadonlyMap<LoggedCallItem, LoggedResultItem>,
): UnreadLogItem[] {
  const answers = new Set(results.values());
  const firstStep = items.findIndex(isAgentItem);
  const lastReply = items.findLastIndex(({ opensReply }) => opensReply);
  const lastCall = items.findLastIndex((item) => item.kind === 'call' && isAgentItem(item) && !SEARCH.test(item.name));

  const listReasons = (item: Exclude<ConversationItem, UnreadLogItem>, at: number): (string | false | undefined)[] => {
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
  const matters = ({ only }: UnreadLogItem, at: number): boolean =>
    only === 'before a call' ? at < lastCall : !only || firstStep < 0 || at < firstStep;

  const gaps = items.flatMap((item, at) => {
    if (item.kind === 'unread') return matters(item, at) ? item : [];
    return listReasons(item, at).flatMap((reason) => (reason ? createUnreadItem(item.place, reason) : []));
  });
  const call = items.find((item) => item.kind === 'call');
  if (gaps.length > 0 || !call || items.some(({ kind }) => kind === 'user')) return gaps;
  return [
    createUnreadItem(
      call.place,
      'No turn of the user’s is in the log, so it is not known what the agent was asked to do.',
    ),
  ];
}
