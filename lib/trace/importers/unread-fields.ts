import { EXPECTED_OR_OFFERED_KEY_PATTERN, REASONING_OR_METADATA_KEY_PATTERN } from '../../lexicon/log-phrases';
import { isJsonObject, type Json, type JsonObject } from '../../support/json';
import { parseIfJsonText } from '../structure';
import {
  type ConversationItem,
  createUnreadItem,
  formatNameOrRedact,
  isEmptyJson,
  looksLikeProse,
  toNonEmptyString,
} from './items';

const NAME_KEY = /^(name|function|tool|(tool|function)_?name)$/i;
const ARGUMENTS_KEY = /^(arguments|args|input|params|kwargs|(tool|function)_?(input|args|arguments))$/i;
const STEPS_KEY = /^(invalid_)?(tool|function)_?(call|use|invocation|result|response|output)s?$|^intermediate_steps$/i;

const getCallKey = (name: string, args: Json | undefined): string =>
  `${name} ${JSON.stringify(parseIfJsonText(args || {}))}`;

function listItemKeys(item: ConversationItem): string[] {
  if (item.kind === 'call') return [getCallKey(item.name, item.arguments)];
  const text = item.kind === 'result' ? item.value : 'text' in item && item.text;
  return typeof text === 'string' ? [text.trim()] : [];
}

/** Finds what has the shape of a call or a message, however it is wrapped. With `withProse`, any sentence counts too. */
function* findSteps(key: string, value: Json, withProse: boolean): Generator<string> {
  if (isEmptyJson(value) || EXPECTED_OR_OFFERED_KEY_PATTERN.test(key)) return;
  const countsProse = withProse && !REASONING_OR_METADATA_KEY_PATTERN.test(key);
  const inner = parseIfJsonText(value);
  if (typeof inner === 'string' && (STEPS_KEY.test(key) || (countsProse && looksLikeProse(inner)))) yield inner.trim();
  if (typeof inner !== 'object' || inner === null) return;
  const entries = Object.entries(inner);
  const name = entries.find(([each, item]) => NAME_KEY.test(each) && toNonEmptyString(item))?.[1];
  const args = entries.find(([each]) => ARGUMENTS_KEY.test(each));
  if (typeof name === 'string' && args) return yield getCallKey(name, args[1]);
  const isMessage = isJsonObject(inner) && typeof inner.role === 'string' && ('content' in inner || 'parts' in inner);
  let count = 0;
  for (const [each, item] of entries) {
    for (const step of findSteps(each, item, countsProse || isMessage)) {
      count++;
      yield step;
    }
  }
  if (count === 0 && entries.length > 0 && STEPS_KEY.test(key)) yield key;
}

interface UnreadFieldOptions {
  /** The keys that the importer has read, or ignores on purpose. */
  known: ReadonlySet<string>;
  /** The items that the importer read. A field that only repeats them is not reported. */
  items: readonly ConversationItem[];
  withProse: (key: string) => boolean;
}

/** Reports each other field of an object that may hold a call, a result or text. */
export function listUnreadFields(
  object: JsonObject,
  place: string,
  { known, items, withProse }: UnreadFieldOptions,
): ConversationItem[] {
  let read: Set<string> | undefined;
  return Object.entries(object).flatMap(([key, value]) => {
    if (known.has(key)) return [];
    for (const step of findSteps(key, value, withProse(key))) {
      read ??= new Set(items.flatMap(listItemKeys));
      if (read.has(step)) continue;
      const reason = 'This field may hold a call, a result or text, and is not one that HarmFlow reads.';
      return createUnreadItem(`${place}${place && '.'}${formatNameOrRedact(key)}`, reason);
    }
    return [];
  });
}
