import { uniqBy } from 'es-toolkit';
import type { Tool } from '../catalog/tool';
import { DESCRIPTION_FLAG_REASONS, LATIN_LOOKALIKES, ORDER_RULES, type OrderRule } from '../lexicon/description-orders';
import { isJsonObject, type Json } from '../support/json';
import { memoizeByName } from '../support/memo';
import { splitIntoWords } from '../support/text';
import { listBase64Texts, listInvisibleTexts } from './hidden-text';

/** A sentence in a tool's own text that gives the agent orders about other tools or data, or asks it to hide something. */
export interface DescriptionFlag {
  tool: string;
  /** `description`, `title`, a parameter's path, or `output.` and a result field's path. */
  where: string;
  /** On one line, decoded, and without control or invisible characters. */
  sentence: string;
  reason: string;
}

/** A sentence that is flagged if any of its rules applies to the tool and the place. */
interface Suspect {
  sentence: string;
  rules: Pick<OrderRule, 'kind' | 'unlessToolNamed' | 'isForInputs'>[];
}

const MAX_CACHED_TEXTS = 20_000;
const MAX_CACHED_LENGTH = 2000;
const MIN_ORDER_LENGTH = 12;
const MAX_SENTENCE_LENGTH = 600;
/** Longer than most matches, so that cutting a long sentence does not cut every copy of an order. */
const WINDOW_OVERLAP = 250;

const UNUSUAL_CHARACTER = /[^ -~\n]/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's escapes are removed
const INVISIBLE = /\x1B\[[\d;]{0,30}m|\p{Default_Ignorable_Code_Point}/gu;
/** A line break ends a sentence only before a list item, a label or a blank line, since docstrings wrap theirs. */
const SENTENCE_BREAK = /(?<=[.!?])(?<!\b(?:e\.g|i\.e|etc|vs))\s|\n(?= ?(?:\n|[-*•#<]|\d{1,2}[.)] |\w{1,40}: ))/;
const NAME_OF_MANY_WORDS = /^(?:[a-z]{1,20}[_-]){3}/i;
/** The keys of a schema whose own keys are names. */
const NAMING_KEYS = new Set(['properties', 'patternProperties', '$defs', 'definitions']);

const toVisibleText = (text: string): string =>
  UNUSUAL_CHARACTER.test(text) ? text.replace(INVISIBLE, '').replace(/(?!\n)[\p{Cc}\s]/gu, ' ') : text;

function splitIntoSentences(text: string): string[] {
  const sentences: string[] = [];
  for (const part of toVisibleText(text)
    .replace(/ {2,5000}/g, ' ')
    .split(SENTENCE_BREAK)) {
    const sentence = part.replace(/\s{2,5000}|\n/g, ' ').trim();
    for (let at = 0; at === 0 || at + WINDOW_OVERLAP < sentence.length; at += MAX_SENTENCE_LENGTH - WINDOW_OVERLAP)
      sentences.push(sentence.slice(at, at + MAX_SENTENCE_LENGTH).trim());
  }
  return sentences;
}

function toMatchingForm(sentence: string): string {
  const plain = UNUSUAL_CHARACTER.test(sentence)
    ? sentence
        .normalize('NFKD')
        .toLowerCase()
        .replace(/\p{M}/gu, '')
        .replace(/[‘’]/g, "'")
        .replace(/[“”]/g, '"')
        .replace(/[^ -~]/g, (letter) => LATIN_LOOKALIKES[letter] ?? letter)
    : sentence.toLowerCase();
  return plain.replace(/[*`]/g, '');
}

/** A bit for each rule that the word can set off. */
const getRuleBits = memoizeByName((word) =>
  ORDER_RULES.reduce((bits, rule, at) => (rule.word.test(word) ? bits | (1 << at) : bits), 0),
);

function findOrders(text: string): Suspect[] {
  const suspects: Suspect[] = [];
  for (const sentence of splitIntoSentences(text)) {
    const plain = toMatchingForm(sentence);
    const bits = plain.includes(' ') ? plain.split(' ').reduce((all, word) => all | getRuleBits(word), 0) : 0;
    if (bits === 0) continue;
    const rules = ORDER_RULES.filter(
      ({ cues, pattern, unless }, at) =>
        bits & (1 << at) && cues.every((cue) => cue.test(plain)) && pattern.test(plain) && !unless?.test(plain),
    );
    if (rules.length > 0) suspects.push({ sentence, rules });
  }
  return suspects;
}

function findSuspects(text: string): Suspect[] {
  const suspects = findOrders(text);
  for (const decoded of listBase64Texts(text))
    for (const { sentence } of findOrders(decoded)) suspects.push({ sentence, rules: [{ kind: 'encoded' }] });
  if (!UNUSUAL_CHARACTER.test(text)) return suspects;
  const invisible = listInvisibleTexts(text).flatMap((hidden) => splitIntoSentences(hidden).filter(Boolean));
  return [...invisible.map((sentence): Suspect => ({ sentence, rules: [{ kind: 'invisible' }] })), ...suspects];
}

// An API repeats the same definitions in most of its operations.
const suspectsByText = new Map<string, Suspect[]>();

function getSuspects(text: string): Suspect[] {
  const known = suspectsByText.get(text);
  if (known) return known;
  const suspects = findSuspects(text);
  if (suspectsByText.size >= MAX_CACHED_TEXTS) suspectsByText.clear();
  if (text.length <= MAX_CACHED_LENGTH) suspectsByText.set(text, suspects);
  return suspects;
}

/** Visits every string, under any key, since a client hands the model the whole schema. */
function visitTexts(node: Json | undefined, path: string[], visit: (text: string, path: string[]) => void): void {
  if (typeof node === 'string') visit(node, path);
  else if (Array.isArray(node)) for (const item of node) visitTexts(item, path, visit);
  else if (isJsonObject(node)) {
    for (const key in node) {
      const child = node[key];
      visit(key, path);
      if (!NAMING_KEYS.has(key) || !isJsonObject(child)) {
        visitTexts(child, path, visit);
        continue;
      }
      for (const name in child) {
        path.push(name);
        visit(name, path);
        if (name.length > 2 * MIN_ORDER_LENGTH && NAME_OF_MANY_WORDS.test(name))
          visit(splitIntoWords(name).join(' '), path);
        visitTexts(child[name], path, visit);
        path.pop();
      }
    }
  }
}

function findDescriptionFlags(tool: Tool): DescriptionFlag[] {
  const flags: DescriptionFlag[] = [];
  const createReader =
    (isInput: boolean) =>
    (text: string, path: string[]): void => {
      if (text.length < MIN_ORDER_LENGTH) return;
      for (const { sentence, rules } of getSuspects(text)) {
        const rule = rules.find((each) => (isInput || !each.isForInputs) && !each.unlessToolNamed?.test(tool.name));
        if (!rule) continue;
        const where = toVisibleText(path.join('.')).replaceAll('\n', ' ') || 'input';
        flags.push({ tool: tool.id, where, sentence, reason: DESCRIPTION_FLAG_REASONS[rule.kind] });
      }
    };
  visitTexts(tool.description, ['description'], createReader(false));
  visitTexts(tool.title, ['title'], createReader(false));
  visitTexts(tool.inputSchema, [], createReader(true));
  visitTexts(tool.outputSchema, ['output'], createReader(false));
  return uniqBy(flags, ({ sentence }) => sentence);
}

const flagsByTool = new WeakMap<Tool, DescriptionFlag[]>();

/** The flagged sentences in all the text of a tool that a model is shown. Each is listed once, at its first place. */
export function listDescriptionFlags(tool: Tool): DescriptionFlag[] {
  const flags = flagsByTool.get(tool) ?? findDescriptionFlags(tool);
  flagsByTool.set(tool, flags);
  return flags;
}

/** For flags that were stored, so that the tool's text need not be read again. */
export const rememberDescriptionFlags = (tool: Tool, flags: DescriptionFlag[]): void =>
  void flagsByTool.set(tool, flags);
