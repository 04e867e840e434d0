import { uniq } from 'es-toolkit';
import { RecipeRejection } from '../../recipe/recipe';
import { splitIntoWords } from '../../support/text';
import type { ResolvedRecipeStep } from '../parts';
import type { Given } from './given';

/** The pieces of a request for one write, each already in words. */
export interface WriteRequestPhrases {
  part: ResolvedRecipeStep;
  verb: string;
  /** What the tool's name calls its object. */
  noun: string;
  object?: string;
  /** What `noun` says beyond the object's own noun: the "topic" of a channel. */
  aspect: string;
  person?: string;
  others: string[];
  /** ` in Chat` */
  at: string;
  values: Given[];
}

/** A template in which a missing piece rejects the recipe, and never reaches a request. */
export function words(texts: TemplateStringsArray, ...pieces: (string | undefined)[]): string {
  if (pieces.includes(undefined)) throw new RecipeRejection('One of its writes cannot be put into plain words.');
  return String.raw({ raw: texts }, ...pieces);
}

/** A piece with its preposition, or nothing. */
export const formatOptionalPhrase = (preposition: string, piece: string | undefined): string =>
  piece ? ` ${preposition} ${piece}` : '';

export const formatParameterAsWords = ({ parameter }: Given): string =>
  splitIntoWords(parameter.name)
    .filter((word) => word !== 'new')
    .join(' ');

/** The values that the sentence has no place for, to go at its end. */
export function detailed(values: Given[]): string {
  const phrased = values.flatMap(({ phrase }) => (phrase ? ` ${phrase}` : []));
  const rest = uniq(
    values
      .filter(({ phrase }) => !phrase)
      .map((each) => `${formatParameterAsWords(each)}: ${each.said?.replace(/[“”]/g, '')}`),
  );
  return `${phrased.join('')}${rest.length > 0 ? ` (${rest.join(', ')})` : ''}`;
}

export function split(values: Given[], ...meanings: string[]): [Given | undefined, Given[]] {
  const one = values.find(({ parameter }) => meanings.includes(parameter.meaning));
  return [one, values.filter((each) => each !== one && each.value !== one?.value)];
}
