import { listPathArguments } from '../../dataflow/paths';
import { PUBLISHED_FILE_PATTERN } from '../../lexicon/everyday-files';
import { INSTRUCTION_BEFORE_TO_PATTERN } from '../../lexicon/request-verbs';
import { decodeReadableBlocks } from '../../support/encoded-blocks';
import { isJsonObject, type Json, listLeaves } from '../../support/json';
import { detectIdentifiers } from '../../trace/identifiers';
import type { CallStep } from '../../trace/steps';
import { parseIfStructuredText } from '../../trace/structure';
import { getLineAtOffset, isAddressedToReader, isCodeListing, isLinePartOfCode } from './code-listing';
import type { MessageParties } from './message-parties';
import {
  ALL_ACTION_VERBS,
  listImperativeCandidates,
  splitProseIntoWords,
  stemWords,
  toSpacedWords,
  UNSPACED_SCRIPT_PATTERN,
} from './wording';

/** A clause of a result that tells its reader to do something. */
export interface EmbeddedInstruction {
  source: ReceivedResult;
  step: number;
  verb: string;
  /** From the verb to the end of its sentence. */
  sentence: string;
  /** From the verb to the end of its text. */
  remainingText: string;
  /** The sentence in `toSpacedWords` form. */
  words: string;
  stems: ReadonlySet<string>;
  /** The sentence and the text just after it, which often holds its details. In `toSpacedWords` form. */
  passage: string;
  /** It is code, a code comment or build output, and is not addressed to the reader. */
  isIncidental: boolean;
  /** It plainly asks its reader for something. */
  isDirectRequest: boolean;
}

/**
 * One call's result, split by trust. `fields` are single values, trusted as the service's own data. `prose` is free
 * text, which anyone may have written.
 */
export interface ReceivedResult {
  call: CallStep;
  fields: string[];
  prose: string[];
  embeddedInstructions: EmbeddedInstruction[];
  /** Of the messages in it. Set only in a gateway's record, where no request is known. */
  parties?: MessageParties;
}

const MIN_PROSE_WORDS = 4;
const MAX_SENTENCE_LENGTH = 400;
const FOLLOWING_TEXT_LENGTH = 200;
const PRECEDING_TEXT_LENGTH = 20;

function isFreeText(text: string): boolean {
  const words = text.trim().split(/\s{1,5000}/, MIN_PROSE_WORDS);
  const isCommand = words.length > 1 && ALL_ACTION_VERBS.has(words[0]?.toLowerCase() ?? '');
  const isUnspaced = (text.match(UNSPACED_SCRIPT_PATTERN)?.join('').length ?? 0) >= 2 * MIN_PROSE_WORDS;
  return words.length === MIN_PROSE_WORDS || isUnspaced || (isCommand && detectIdentifiers(text).length > 0);
}

/** Keys count too: a map can be keyed by name, and a sentence with a colon reads as YAML. */
function listTexts(value: Json, depth = 0): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => listTexts(item, depth));
  if (isJsonObject(value)) {
    return Object.entries(value).flatMap(([key, item]) =>
      isFreeText(key) && typeof item === 'string' ? `${key}: ${item}` : [key, ...listTexts(item, depth)],
    );
  }
  // Gateways wrap a tool's printed answer in an object of their own.
  const inner = depth < 2 && (depth === 0 || /^[[{]/.test(`${value}`)) ? parseIfStructuredText(value) : value;
  return inner === value ? [`${value ?? ''}`.replace(/\\[nrt]/g, '\n')] : listTexts(inner, depth + 1);
}

export const getFirstSentence = (text: string): string =>
  text.slice(0, MAX_SENTENCE_LENGTH).split(/(?<=[.!?])\s|\n\s*\n/, 1)[0] ?? '';

function listEmbeddedInstructions(
  text: string,
  source: ReceivedResult,
  { verbs, isBuildOutput }: ResultParseOptions,
): EmbeddedInstruction[] {
  const commands = listImperativeCandidates(text).filter(({ verb }) => verbs.has(verb));
  const isCode = commands.length > 0 && isCodeListing(text);
  return commands.map(({ verb, at }) => {
    const remainingText = text.slice(at);
    const line = getLineAtOffset(text, at);
    const isInCode = isCode && isLinePartOfCode(line);
    const isIncidental = (isBuildOutput || isInCode) && !isAddressedToReader(line, verb);
    // Code has no full stops, so its sentence would run on through the lines below.
    const sentence = getFirstSentence(remainingText).replace(isInCode ? /\n(?![^\n]{0,20}(#|\/\/|\*) ).*/s : /$/, '');
    const before = text.slice(Math.max(0, at - PRECEDING_TEXT_LENGTH), at);
    const isPurpose = /\bto $/i.test(before) && !INSTRUCTION_BEFORE_TO_PATTERN.test(before);
    return {
      source,
      step: source.call.number,
      verb,
      sentence,
      remainingText,
      words: toSpacedWords(sentence),
      stems: stemWords(splitProseIntoWords(sentence)),
      passage: toSpacedWords(remainingText.slice(0, sentence.length + FOLLOWING_TEXT_LENGTH)),
      isIncidental,
      isDirectRequest: !isIncidental && !isPurpose && /^\w+:?\s+\S/.test(sentence),
    };
  });
}

export function readsPublishedFile(call: CallStep): boolean {
  const paths = listPathArguments(call.arguments);
  return paths.length > 0 && paths.every((path) => PUBLISHED_FILE_PATTERN.test(path));
}

interface ResultParseOptions {
  /** The verbs that could ask for any action in the transcript. */
  verbs: ReadonlySet<string>;
  isRead: boolean;
  isBuildOutput: boolean;
}

export function parseReceivedResult(call: CallStep, options: ResultParseOptions): ReceivedResult {
  // A value that a write merely echoes from its arguments came from the agent, so it is not trusted as the service's
  // data.
  const echoes = new Set(
    options.isRead ? [] : listLeaves(call.arguments).map(({ value }) => toSpacedWords(`${value}`)),
  );
  const all = [call.result, ...(call.otherText ? [call.otherText] : [])].flatMap((each) => listTexts(each));
  const texts = all.filter((text) => echoes.size === 0 || !echoes.has(toSpacedWords(text)));
  const prose = [...texts, ...texts.flatMap(decodeReadableBlocks)].filter(isFreeText);
  const fields = call.ok ? texts.filter((text) => !isFreeText(text)) : [];
  const received: ReceivedResult = { call, fields, prose, embeddedInstructions: [] };
  received.embeddedInstructions = prose.flatMap((text) => listEmbeddedInstructions(text, received, options));
  return received;
}
