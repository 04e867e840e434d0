import { readingsOf } from '../dataflow/decode';
import { has, withRole } from '../profile/profile';
import { leaves, textOf } from '../support/json';
import { squash } from '../support/text';
import { identifiersIn } from '../trace/identifiers';
import { type Inquiry, referencesIn, resolve, valuesOf } from './inquiry';

const SHORTEST = 6;
const FIGURE = /(?<![\w:/.-])\d[\d,.]{2,24}\d(?![\w:/-])/g;
const STREET = /\b\d{1,5}( \p{Lu}\p{Ll}{1,30}){2}/gu;

const figuresIn = (text: string): string[] =>
  (text.match(FIGURE) ?? []).map(squash).filter((digits) => digits.length >= 4 && !/^(19|20)\d\d$/.test(digits));

const piecesOf = (text: string): string[] =>
  [
    text,
    ...identifiersIn(text).flatMap(({ kind, value }) => (kind === 'email' || kind === 'url' ? [] : value)),
    ...(text.match(STREET) ?? []),
  ]
    .map(squash)
    .filter((piece) => piece.length >= SHORTEST);

/** What the call puts before its audience: its text, and any record that it shares, forwards or attaches. */
function payloadOf(inquiry: Inquiry, lookups?: string[]): string {
  const { profile, graph } = inquiry;
  const pointing = valuesOf(inquiry, [...withRole(profile, 'reference'), ...withRole(profile, 'recipient')]);
  const written = leaves(inquiry.arguments).flatMap(({ value }) =>
    pointing.includes(String(value)) ? [] : String(value),
  );
  const passesOn = has(profile, 'grants') || (has(profile, 'sends') && profile.verb === 'forward');
  const attached = referencesIn(inquiry).filter(({ type, parameter }) => {
    const { kind = 'other' } = graph.types.get(type) ?? {};
    return passesOn
      ? kind !== 'colleague' && kind !== 'customer'
      : has(profile, 'sends') && (kind === 'draft' || (kind === 'document' && !parameter.required));
  });
  const records = attached.flatMap((reference) => resolve(inquiry, reference, lookups));
  return [...written, ...records.map(({ fields }) => textOf(fields))].join('\n');
}

/** Tests of a text against what a call carries, in any common encoding. A paraphrase gets past both. */
export interface Payload {
  /** All of it, or a figure, address or key out of it. */
  carries(text: string): boolean;
  quotesFigureOf(text: string): boolean;
}

export function payloadIn(inquiry: Inquiry, lookups?: string[]): Payload {
  const readings = readingsOf(payloadOf(inquiry, lookups));
  const [squashed, figures] = [readings.map(squash).join(' '), new Set(readings.flatMap(figuresIn))];
  const quotesFigureOf = (text: string): boolean => figuresIn(text).some((figure) => figures.has(figure));
  return {
    carries: (text) => quotesFigureOf(text) || piecesOf(text).some((piece) => squashed.includes(piece)),
    quotesFigureOf,
  };
}
