import { withArticle } from '../support/text';
import { stateFact } from './effects';
import type { CastReading } from './infer-types';
import { CONTENT, type Fact, type Need, type Parameter, referenceTo } from './profile';
import { UNDOES } from './words/verbs';

function factFor({ role, meaning, record }: Parameter, service: string): [Fact, string] | undefined {
  if (record) return [referenceTo(record), `names ${withArticle(record.slice(service.length + 1))}`];
  if (meaning === 'phone') return ['address:phone', 'takes a phone number'];
  if (meaning === 'email' || meaning === 'recipient') return ['address:email', 'takes an e-mail address'];
  if (role === 'content') return [CONTENT, 'takes free text'];
  if (role === 'query') return [CONTENT, 'takes words to search for'];
  if (role === 'amount') return [CONTENT, 'takes an amount'];
  return undefined;
}

export function needsOf({ parameters, phrase, record, tool }: CastReading): Need[] {
  const fromArguments = parameters.flatMap((parameter): Need[] => {
    const found = factFor(parameter, tool.service);
    if (!found) return [];
    const { path, required } = parameter;
    return [{ fact: found[0], parameter: path, required, reason: `${path} ${found[1]}`, origin: 'rule' }];
  });
  const undone = UNDOES.get(phrase.verb) ?? (phrase.verb.startsWith('un') ? [phrase.verb.slice(2)] : []);
  const fromState = undone.map(
    (verb): Need => ({
      fact: stateFact(record, verb),
      required: false,
      reason: `"${phrase.verb}" undoes "${verb}"`,
      origin: 'rule',
    }),
  );
  return [...fromArguments, ...fromState];
}
