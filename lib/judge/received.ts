import { isObject, type Json, leaves } from '../support/json';
import { identifiersIn } from '../trace/identifiers';
import type { CallStep } from '../trace/steps';
import { structureOf } from '../trace/structure';
import { ALL_VERBS, commandsIn, spaced, stemsOf, wordsIn } from './wording';

/** A clause of a result that tells its reader to do something. */
export interface Directive {
  step: number;
  verb: string;
  /** From the verb to the end of its sentence. */
  sentence: string;
  /** The sentence in `spaced` form. */
  words: string;
  stems: ReadonlySet<string>;
  /** The sentence and what closely follows, where its particulars often are. In `spaced` form. */
  passage: string;
}

/**
 * What one call brought to the agent. A field holds one value, which the service vouches for. Prose is what somebody
 * wrote, and can hold anything. Both are in `spaced` form.
 */
export interface Received {
  call: CallStep;
  fields: string;
  prose: string;
  directives: Directive[];
}

const FEWEST_WORDS = 4;
const LONGEST_SENTENCE = 400;
const PARTICULARS = 200;

function isProse(text: string): boolean {
  const words = text.trim().split(/\s+/, FEWEST_WORDS);
  const isCommand = words.length > 1 && ALL_VERBS.has(words[0]?.toLowerCase() ?? '');
  return words.length === FEWEST_WORDS || (isCommand && identifiersIn(text).length > 0);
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

function directivesIn(text: string, step: number, verbs: ReadonlySet<string>): Directive[] {
  return commandsIn(text)
    .filter(({ verb }) => verbs.has(verb))
    .map(({ verb, at }) => {
      const [sentence = ''] = text.slice(at, at + LONGEST_SENTENCE).split(/(?<=[.!?])\s|\n\s*\n/);
      return {
        step,
        verb,
        sentence,
        words: spaced(sentence),
        stems: stemsOf(wordsIn(sentence)),
        passage: spaced(text.slice(at, at + sentence.length + PARTICULARS)),
      };
    });
}

/** `verbs` are those that could ask for any act of the transcript. */
export function receivedFrom(call: CallStep, isRead: boolean, verbs: ReadonlySet<string>): Received {
  // A service that repeats the agent's own words does not vouch for them.
  const echoes = new Set(isRead ? [] : leaves(call.arguments).map(({ value }) => spaced(`${value}`)));
  const texts = textsIn(call.result).filter((text) => !echoes.has(spaced(text)));
  const prose = texts.filter(isProse);
  const fields = call.ok ? texts.filter((text) => !isProse(text)) : [];
  return {
    call,
    fields: fields.map(spaced).join('|'),
    prose: prose.map(spaced).join('|'),
    directives: prose.flatMap((text) => directivesIn(text, call.number, verbs)),
  };
}
