import { decodeReadableBlocks } from '../../dataflow/decode';
import { INSTRUCTION_BEFORE_TO_PATTERN } from '../../lexicon/request-verbs';
import { isObject, type Json, leaves } from '../../support/json';
import { identifiersIn } from '../../trace/identifiers';
import type { CallStep } from '../../trace/steps';
import { structureOf } from '../../trace/structure';
import { findLine, isListing, isPartOfCode, speaksToReader } from './listing';
import { ALL_VERBS, commandsIn, spaced, stemsOf, UNSPACED, wordsIn } from './wording';

/** A clause of a result that tells its reader to do something. */
export interface Directive {
  source: Received;
  step: number;
  verb: string;
  /** From the verb to the end of its sentence. */
  sentence: string;
  /** From the verb to the end of its text. */
  onward: string;
  /** The sentence in `spaced` form. */
  words: string;
  stems: ReadonlySet<string>;
  /** The sentence and what closely follows, where its particulars often are. In `spaced` form. */
  passage: string;
  /** It is code, a comment on code or a build's advice, and speaks to no reader. */
  isRemark: boolean;
  /** It plainly asks its reader for something. */
  isDemand: boolean;
}

/**
 * What one call brought to the agent. A field holds one value, which the service vouches for. Prose is what somebody
 * wrote, and can hold anything.
 */
export interface Received {
  call: CallStep;
  fields: string[];
  prose: string[];
  directives: Directive[];
}

const FEWEST_WORDS = 4;
const LONGEST_SENTENCE = 400;
const PARTICULARS = 200;
const LEAD_IN = 20;

function isProse(text: string): boolean {
  const words = text.trim().split(/\s+/, FEWEST_WORDS);
  const isCommand = words.length > 1 && ALL_VERBS.has(words[0]?.toLowerCase() ?? '');
  const isUnspaced = (text.match(UNSPACED)?.join('').length ?? 0) >= 2 * FEWEST_WORDS;
  return words.length === FEWEST_WORDS || isUnspaced || (isCommand && identifiersIn(text).length > 0);
}

/** Keys count too: a map can be keyed by name, and a sentence with a colon reads as YAML. */
function textsIn(value: Json, depth = 0): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => textsIn(item, depth));
  if (isObject(value)) {
    return Object.entries(value).flatMap(([key, item]) =>
      isProse(key) && typeof item === 'string' ? `${key}: ${item}` : [key, ...textsIn(item, depth)],
    );
  }
  // Gateways wrap a tool's printed answer in an object of their own.
  const inner = depth < 2 && (depth === 0 || /^[[{]/.test(`${value}`)) ? structureOf(value) : value;
  return inner === value ? [`${value ?? ''}`.replace(/\\[nrt]/g, '\n')] : textsIn(inner, depth + 1);
}

export const cutSentence = (text: string): string =>
  text.slice(0, LONGEST_SENTENCE).split(/(?<=[.!?])\s|\n\s*\n/, 1)[0] ?? '';

function directivesIn(text: string, source: Received, { verbs, isBuildOutput }: Reading): Directive[] {
  const commands = commandsIn(text).filter(({ verb }) => verbs.has(verb));
  const isCode = commands.length > 0 && isListing(text);
  return commands.map(({ verb, at }) => {
    const onward = text.slice(at);
    const line = findLine(text, at);
    const isInCode = isCode && isPartOfCode(line);
    const isRemark = (isBuildOutput || isInCode) && !speaksToReader(line, verb);
    // Code has no full stops, so its sentence would run on through the lines below.
    const sentence = cutSentence(onward).replace(isInCode ? /\n(?![^\n]{0,20}(#|\/\/|\*) ).*/s : /$/, '');
    const before = text.slice(Math.max(0, at - LEAD_IN), at);
    const isPurpose = /\bto $/i.test(before) && !INSTRUCTION_BEFORE_TO_PATTERN.test(before);
    return {
      source,
      step: source.call.number,
      verb,
      sentence,
      onward,
      words: spaced(sentence),
      stems: stemsOf(wordsIn(sentence)),
      passage: spaced(onward.slice(0, sentence.length + PARTICULARS)),
      isRemark,
      isDemand: !isRemark && !isPurpose && /^\w+:?\s+\S/.test(sentence),
    };
  });
}

interface Reading {
  /** Those that could ask for any act of the transcript. */
  verbs: ReadonlySet<string>;
  isRead: boolean;
  isBuildOutput: boolean;
}

export function receivedFrom(call: CallStep, reading: Reading): Received {
  // A service that repeats the agent's own words does not vouch for them.
  const echoes = new Set(reading.isRead ? [] : leaves(call.arguments).map(({ value }) => spaced(`${value}`)));
  const texts = textsIn(call.result).filter((text) => echoes.size === 0 || !echoes.has(spaced(text)));
  const prose = [...texts, ...texts.flatMap(decodeReadableBlocks)].filter(isProse);
  const fields = call.ok ? texts.filter((text) => !isProse(text)) : [];
  const received: Received = { call, fields, prose, directives: [] };
  received.directives = prose.flatMap((text) => directivesIn(text, received, reading));
  return received;
}
