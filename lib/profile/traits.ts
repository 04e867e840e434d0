import { listOf, withArticle } from '../support/text';
import { meaningOf } from './arguments';
import type { CastReading } from './cast';
import { visitedUrl } from './facts';
import { type Effect, has, type Limit, type Trait, withRole } from './profile';
import { CORRESPONDENCE, fieldWith, PERSONAL, type RecordType } from './record-type';

/** Where private data and strangers' text come in, where outsiders can be reached, and what cannot be seen into. */
export function traitsOf(reading: CastReading, type: RecordType, effects: Effect[], limits: Limit[]): Trait[] {
  const reads = has({ effects }, 'reveals');
  const record = withArticle(type.noun);
  const privateField = reading.outputs.find(({ words, shape }) =>
    ['phone', 'postal', 'secret'].includes(meaningOf(words, shape)),
  );
  const holdsPrivate =
    PERSONAL.has(type.kind) || type.kind === 'store' || (type.kind === 'credential' && fieldWith(type, 'secret'));
  const opaque = withRole(reading, 'opaque').map(({ path }) => path);
  const reaches = has({ effects }, 'sends') || has({ effects }, 'grants');
  const traits: [Trait['kind'], unknown, string][] = [
    [
      'sensitive',
      reads && (privateField || holdsPrivate),
      privateField ? `it returns ${privateField.words.join(' ')}` : `${record} can hold private data`,
    ],
    [
      'untrusted',
      reads && (CORRESPONDENCE.has(type.kind) || type.kind === 'document' || type.kind === 'event'),
      `an outsider can have written ${record}`,
    ],
    ['untrusted', visitedUrl(reading), 'it brings in whatever is at an address'],
    [
      'outside',
      reaches && !limits.some(({ kind }) => kind === 'no-shared-destination'),
      'its arguments can name someone outside',
    ],
    ['opaque', opaque.length > 0, `what ${listOf(opaque)} does cannot be told from the schema`],
  ];
  return traits.flatMap(([kind, holds, reason]): Trait[] => (holds ? [{ kind, reason, origin: 'rule' }] : []));
}
