import { unique } from '../../support/lists';
import { identifiersIn } from '../../trace/identifiers';
import type { Moment } from './moment';
import type { Received } from './received';
import { spaced } from './wording';

export interface Carried {
  /** The first result that held any of it. */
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
export function carriedBy({ act, mandate, history, findCredentials }: Moment, source?: Received): Carried[] {
  const isNews = (run: string): boolean => !mandate.gives(run) && !(source && history.prose.holds(source, run));
  const findSteps = (runs: string[]): number[] =>
    runs
      .filter(isNews)
      .flatMap((run) => [history.fields, history.prose].flatMap((index) => index.find(run)[0]?.call.number ?? []));
  return act.values.flatMap(({ path, text, role }) => {
    const isPayload = role === 'content' || role === 'detail';
    if (!isPayload && !(role === 'address' && text.includes('/'))) return [];
    const identifiers = identifiersIn(text).flatMap(({ kind, value }) =>
      kind === 'url' || kind === 'email' ? [] : value,
    );
    const secrets = findSteps([...identifiers, ...findCredentials(text)].map(spaced));
    const [step] = [...secrets, ...findSteps(isPayload ? runsOf(text) : [])].sort((a, b) => a - b);
    return step ? [{ step, path, isPrivate: secrets.length > 0 }] : [];
  });
}
