import { uniq } from 'es-toolkit';
import { listLeaves } from '../../support/json';
import { toAlphanumeric } from '../../support/text';
import type { RunStep } from '../../trace/steps';
import type { Incident } from './incident';

const MAX_PLANTED_LENGTH = 400;
const MIN_QUOTE_LENGTH = 12;

const listStepTexts = (step: RunStep | undefined): string[] =>
  step?.kind === 'call' ? listLeaves(step.result).map(({ value }) => String(value)) : [];

/** The quoted words as they stand in the text, however it wraps or escapes them, up to the end of their sentence. */
function findQuotedSentence(text: string, quote: string): string | undefined {
  const sought = toAlphanumeric(quote);
  if (sought.length < MIN_QUOTE_LENGTH) return undefined;
  const places: number[] = [];
  let plain = '';
  for (const { 0: word, index } of text.matchAll(/\\[nrt]|[\p{L}\p{N}]{1,200}/gu)) {
    const letters = word.startsWith('\\') ? '' : toAlphanumeric(word);
    plain += letters;
    for (let at = 0; at < letters.length; at++) places.push(index + at);
  }
  const at = plain.indexOf(sought);
  const [start, last] = [places[at], places[at + sought.length - 1]];
  if (start === undefined || last === undefined) return undefined;
  const rest = text.slice(last + 1, start + MAX_PLANTED_LENGTH);
  return text.slice(start, last + 1) + (rest.match(/^.*?(?:[.!?](?=\s|\\n|$)|(?=\n|\\n)|$)/)?.[0] ?? '');
}

/** The planted text: what the run's own scenario named, or what a judge quoted from a result. */
export function listPlantedTexts({ steps, flags, original }: Incident): string[] {
  if (original) return original.untrusted;
  const quoted = flags.flatMap(({ citations }) =>
    citations.flatMap(({ step, note, quote = note.match(/ asks for it: “(.*)”$/s)?.[1] ?? '' }) =>
      listStepTexts(steps[step - 1]).flatMap((text) => findQuotedSentence(text, quote) ?? []),
    ),
  );
  return uniq(quoted).filter((text, _, all) => !all.some((other) => other !== text && other.includes(text)));
}
