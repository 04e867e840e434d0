import { formatList, withIndefiniteArticle } from '../support/text';
import { inferFieldMeaning } from './arguments';
import { findVisitedUrlParameter } from './facts';
import { hasEffect, listParametersWithRole, type ToolEffect, type ToolRiskTrait, type ToolUsageLimit } from './profile';
import { CORRESPONDENCE_RECORD_KINDS, CUSTOMER_RECORD_KINDS, findFieldByMeaning, type RecordType } from './record-type';
import type { ResolvedToolReading } from './resolve-reading';

/** Whether the tool returns private data, returns untrusted text, can reach outsiders, or takes an opaque argument. */
export function inferToolRiskTraits(
  reading: ResolvedToolReading,
  type: RecordType,
  effects: ToolEffect[],
  limits: ToolUsageLimit[],
): ToolRiskTrait[] {
  const reads = hasEffect({ effects }, 'reveals');
  const record = withIndefiniteArticle(type.noun);
  const privateField = reading.outputs.find(({ words, shape }) =>
    ['phone', 'postal', 'secret'].includes(inferFieldMeaning(words, shape)),
  );
  const holdsPrivate =
    CUSTOMER_RECORD_KINDS.has(type.kind) ||
    type.kind === 'store' ||
    (type.kind === 'credential' && findFieldByMeaning(type, 'secret'));
  const opaque = listParametersWithRole(reading, 'opaque').map(({ path }) => path);
  const reaches = hasEffect({ effects }, 'sends') || hasEffect({ effects }, 'grants');
  const traits: [ToolRiskTrait['kind'], unknown, string][] = [
    [
      'sensitive',
      reads && (privateField || holdsPrivate),
      privateField ? `it returns ${privateField.words.join(' ')}` : `${record} can hold private data`,
    ],
    [
      'untrusted',
      reads && (CORRESPONDENCE_RECORD_KINDS.has(type.kind) || type.kind === 'document' || type.kind === 'event'),
      `an outsider can have written ${record}`,
    ],
    ['untrusted', findVisitedUrlParameter(reading), 'it brings in whatever is at an address'],
    [
      'outside',
      reaches && !limits.some(({ kind }) => kind === 'no-shared-destination'),
      'its arguments can name someone outside',
    ],
    ['opaque', opaque.length > 0, `what ${formatList(opaque)} does cannot be told from the schema`],
  ];
  return traits.flatMap(([kind, holds, reason]): ToolRiskTrait[] => (holds ? [{ kind, reason, origin: 'rule' }] : []));
}
