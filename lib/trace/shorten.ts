import { isJsonObject, type Json } from '../support/json';
import type { RunEvent } from './events';

const MAX_DEPTH = 60;
export const CUT_MARK = '[… cut by HarmFlow]';
/** What a value costs beyond its text, so that a list of a million numbers or empty objects is cut too. */
const VALUE_LENGTH = 4;

export interface Shortened<T> {
  value: T;
  /** About as many characters as its JSON has. */
  length: number;
  isCut: boolean;
}

/** The start of a value, with its structure, and a mark where the rest was. It never reads past `maxLength`. */
export function shortenJson(whole: Json, maxLength: number): Shortened<Json> {
  let [left, isCut] = [maxLength, false];
  function cut(): string {
    isCut = true;
    return CUT_MARK;
  }
  function takeText(text: string): string {
    // A slice would keep the whole text in memory.
    const taken = text.length <= left ? text : Buffer.from(text.slice(0, Math.max(left, 0))).toString() + cut();
    left -= Math.min(text.length, Math.max(left, 0));
    return taken;
  }
  function takeItems<In, Out>(items: readonly In[], takeItem: (item: In) => Out, rest: () => Out): Out[] {
    const taken: Out[] = [];
    for (const item of items) {
      if (left <= 0) return [...taken, rest()];
      taken.push(takeItem(item));
    }
    return taken;
  }
  function take(value: Json, depth: number): Json {
    left -= VALUE_LENGTH;
    if (typeof value === 'string') return takeText(value);
    if (!Array.isArray(value) && !isJsonObject(value)) return value;
    if (depth >= MAX_DEPTH) return cut();
    if (Array.isArray(value)) return takeItems(value, (item) => take(item, depth + 1), cut);
    const takeEntry = ([key, item]: [string, Json]): [string, Json] => [takeText(key), take(item, depth + 1)];
    return Object.fromEntries(takeItems(Object.entries(value), takeEntry, (): [string, Json] => ['…', cut()]));
  }
  const value = take(whole ?? null, 0);
  return { value, length: maxLength - left, isCut };
}

/** An event whose arguments, result and texts have at most `maxLength` characters each. */
export function shortenEvent(event: RunEvent, maxLength: number): Shortened<RunEvent> {
  let [length, isCut] = [100, false];
  function shorten(whole: Json): Json {
    const part = shortenJson(whole, maxLength);
    length += part.length;
    isCut ||= part.isCut;
    return part.value;
  }
  function copy(): RunEvent {
    if (event.type === 'turn' || event.type === 'note') return { ...event, text: `${shorten(event.text)}` };
    if (event.type === 'call') return { ...event, tool: `${shorten(event.tool)}`, arguments: shorten(event.arguments) };
    if (event.type === 'decision') {
      const rulings = event.rulings.map((each) =>
        each.reason ? { ...each, reason: `${shorten(each.reason)}` } : each,
      );
      return { ...event, rulings };
    }
    if (event.type !== 'result') return event;
    const { value, otherText } = event;
    return { ...event, value: shorten(value), ...(otherText && { otherText: `${shorten(otherText)}` }) };
  }
  const value = copy();
  return { value, length, isCut };
}
