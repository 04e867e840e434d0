import { describeCountOverLimit } from '../../catalog/limits';
import { InputError } from '../../support/errors';

export const MAX_POLICY_LENGTH = 200_000;
// Each sentence is asked about, so their number bounds the calls to the model.
const MAX_SENTENCES = 2000;
const MAX_SENTENCE_LENGTH = 1000;
const MIN_WRAPPED_LENGTH = 60;

export interface PolicySentence {
  /** Counted from 1. */
  number: number;
  text: string;
  /** The heading that it stands under, and the line that opens its list. */
  under?: string;
}

const HEADING_PATTERN = /^#{1,6}\s/;
const ITEM_PATTERN = /^(?:[-*+•]|\(?(?:\d{1,3}(?:\.\d{1,3}){0,4}|[a-z])[.)])\s/;
const PIECE_PATTERN = new RegExp(`\\S.{0,${MAX_SENTENCE_LENGTH - 1}}(?=\\s|$)|\\S{1,${MAX_SENTENCE_LENGTH}}`, 'gu');
const ABBREVIATION_PATTERN = /\b(?:e\.g|i\.e|vs|Mrs?|Ms|Dr)\.\s$/;

/** Headings, list items and paragraphs. A line that was only wrapped is joined to the one before. */
function listBlocks(document: string): string[] {
  const blocks: string[][] = [];
  let isOpen = false;
  for (const raw of document.split(/\r\n?|\n/)) {
    const line = raw.replace(/[\s\p{Cc}]+/gu, ' ').trim();
    const standsAlone = HEADING_PATTERN.test(line) || /^[|<]/.test(line);
    // Nobody wraps a short line, so a capital after one starts a new sentence.
    const isNew =
      ITEM_PATTERN.test(line) || (/^\p{Lu}/u.test(line) && (blocks.at(-1)?.at(-1)?.length ?? 0) < MIN_WRAPPED_LENGTH);
    if (isOpen && line && !standsAlone && !isNew) blocks.at(-1)?.push(line);
    else if (line) blocks.push([line]);
    isOpen = line !== '' && !standsAlone && !line.endsWith(':');
  }
  return blocks.map((lines) => lines.join(' '));
}

const segmenter = new Intl.Segmenter('en', { granularity: 'sentence' });

function splitBlock(block: string): string[] {
  const sentences: string[] = [];
  for (const { segment } of segmenter.segment(block.replace(HEADING_PATTERN, '').replace(ITEM_PATTERN, ''))) {
    const isContinued = ABBREVIATION_PATTERN.test(sentences.at(-1)?.slice(-10) ?? '');
    sentences.push(isContinued ? `${sentences.pop()}${segment}` : segment);
    if (sentences.length > MAX_SENTENCES) break;
  }
  return sentences.flatMap((sentence) => sentence.trim().match(PIECE_PATTERN) ?? []);
}

/** Every sentence of a text or Markdown document. A heading is one too, since it may state a rule. */
export function splitPolicyIntoSentences(document: string): PolicySentence[] {
  if (document.length > MAX_POLICY_LENGTH)
    throw new InputError(`The text has ${describeCountOverLimit(MAX_POLICY_LENGTH, 'characters')}. Give it in parts.`);
  if (document.includes('\0')) throw new InputError('That is not plain text. Save it as text or Markdown.');
  const sentences: PolicySentence[] = [];
  let [heading, leadIn] = ['', ''];
  for (const block of listBlocks(document)) {
    const [isHeading, isItem] = [HEADING_PATTERN.test(block), ITEM_PATTERN.test(block)];
    const texts = splitBlock(block).filter((text) => /[\p{L}\p{N}]/u.test(text));
    const under = isHeading ? '' : [heading, isItem ? leadIn : ''].filter(Boolean).join(' / ');
    for (const text of texts) sentences.push({ number: sentences.length + 1, text, ...(under && { under }) });
    if (sentences.length > MAX_SENTENCES)
      throw new InputError(`The text has ${describeCountOverLimit(MAX_SENTENCES, 'sentences')}. Give it in parts.`);
    if (isHeading) heading = texts.join(' ').slice(0, 80);
    if (block.endsWith(':')) leadIn = texts.at(-1)?.slice(-200) ?? '';
    else if (!isItem) leadIn = '';
  }
  if (sentences.length === 0) throw new InputError('The text has no sentences.');
  return sentences;
}
