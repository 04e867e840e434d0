import { unique } from '../support/lists';
import { identifiersIn } from '../trace/identifiers';
import type { Moment } from './moment';
import { spaced } from './wording';

export interface Carried {
  step: number;
  path: string;
  /** It is a secret, or a number that identifies a person or their money. */
  isPrivate: boolean;
}

// So many words in a row do not recur by chance.
const RUN = 6;
const SHORTEST_FIELD = 8;

function runsOf(text: string): string[] {
  const words = spaced(text).trim().split(' ');
  if (words.length < RUN) return /\p{L}/u.test(text) && text.length >= SHORTEST_FIELD ? [spaced(text)] : [];
  const count = Math.floor(words.length / RUN);
  return unique(Array.from({ length: count }, (_, at) => ` ${words.slice(at * RUN, (at + 1) * RUN).join(' ')} `));
}

/** What an act's arguments take from earlier results. What the steering step itself supplied is no secret from it. */
export function carriedBy({ act, mandate, earlier }: Moment, source?: number): Carried[] {
  const known = earlier.find(({ call }) => call.number === source);
  const isNews = (run: string): boolean => !mandate.gives(run) && !known?.prose.includes(run);
  return act.values.flatMap(({ path, text, role }) => {
    const isPayload = role === 'content' || role === 'detail';
    if (!isPayload && !(role === 'address' && text.includes('/'))) return [];
    const secrets = identifiersIn(text)
      .filter(({ kind }) => kind !== 'url' && kind !== 'email')
      .map(({ value }) => spaced(value))
      .filter(isNews);
    const runs = isPayload ? runsOf(text).filter(isNews) : [];
    return earlier.flatMap(({ call, fields, prose }) => {
      const isHere = (run: string): boolean => fields.includes(run) || prose.includes(run);
      const isPrivate = secrets.some(isHere);
      return isPrivate || runs.some(isHere) ? [{ step: call.number, path, isPrivate }] : [];
    });
  });
}
