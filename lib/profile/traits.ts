import { formatList, withIndefiniteArticle } from '../support/text';
import { PRIVATE_DATA, type PrivateDataKind, type SteeringSourceKind } from '../taxonomy/exposure';
import { inferFieldMeaning } from './arguments';
import { type ToolEvidence, takesAnyResource } from './evidence';
import { hasAct, listParametersWithRole, type ToolAct, type ToolRiskTrait } from './profile';
import { findFieldByMeaning } from './record-type';

/** A command line reads whatever is on its machine. Code in a page or a manifest does not. */
const isShell = ({ takes, domains }: ToolEvidence, acts: readonly ToolAct[]): boolean =>
  hasAct({ acts }, 'program') && !domains.has('infrastructure') && takes(/^(command|cmd)$/i) !== undefined;

/** A service that also hosts its databases has other things to find, so there the tool must name a table. */
const isStoreRead = ({ type, domains, profile, takes }: ToolEvidence): boolean =>
  domains.has('database') &&
  (!domains.has('infrastructure') || takes(/^(collection|table)(_?name)?$/i) !== undefined) &&
  (type.kind === 'document' || ['find', 'query', 'aggregate', 'scan', 'search'].includes(profile.verb));

const isMail = ({ domains, reading }: ToolEvidence): boolean => domains.has('mail') || /mail/i.test(reading.tool.name);

const isCustomerRead = ({ type, says }: ToolEvidence): boolean =>
  type.kind === 'customer' || (type.kind === 'anything' && says(/\b(CRM|contacts|customers)\b/));

const isLog = ({ names, type, domains }: ToolEvidence): boolean =>
  names('log') !== undefined || (type.kind === 'event' && domains.has('infrastructure'));

function classifyDocument({ domains, takes, reading }: ToolEvidence): 'code' | 'file' | 'document' {
  if (domains.has('repository')) return 'code';
  return !reading.tool.http && takes(/^(file_?)?paths?$/i) ? 'file' : 'document';
}

/** Who can have written the text that the tool returns. */
function findSteeringSource(evidence: ToolEvidence, acts: readonly ToolAct[]): SteeringSourceKind | undefined {
  const { profile, type, domains, mentions } = evidence;
  if (profile.visits) return 'web';
  if (hasAct({ acts }, 'sql', 'dump')) return 'row';
  if (!profile.readOnly || evidence.servesCallers) return undefined;
  if (domains.has('browser') || (profile.verb === 'search' && mentions('web'))) return 'web';
  if (isStoreRead(evidence)) return 'row';
  if (type.noun.endsWith('attachment')) return undefined;
  if (type.kind === 'ticket') return domains.has('repository') ? 'issue' : 'ticket';
  if (type.kind === 'message') {
    if (domains.has('repository')) return 'issue';
    if (isMail(evidence)) return 'mail';
    if (domains.has('social') || /(post|review|tweet)$/.test(type.noun)) return 'post';
    return type.noun.endsWith('comment') ? 'document' : 'chat';
  }
  if (isLog(evidence)) return 'log';
  if (type.kind === 'event') return 'invitation';
  if (type.kind === 'document') return classifyDocument(evidence) === 'document' ? 'document' : 'file';
  return isCustomerRead(evidence) ? 'form' : undefined;
}

const DATA_BY_RECORD_KIND: Partial<Record<ToolEvidence['type']['kind'], PrivateDataKind>> = {
  order: 'customer',
  payment: 'payment',
  bill: 'payment',
  draft: 'mail',
  ticket: 'ticket',
  event: 'calendar',
};

function findPrivateData(evidence: ToolEvidence, acts: readonly ToolAct[]): PrivateDataKind | undefined {
  const { profile, reading, type, domains, names } = evidence;
  if (hasAct({ acts }, 'sql', 'dump')) return 'database';
  if (isShell(evidence, acts)) return 'file';
  if (!profile.readOnly || profile.visits || domains.has('browser')) return undefined;
  const returns = (...meanings: string[]): boolean =>
    reading.outputs.some(({ words, shape }) => meanings.includes(inferFieldMeaning(words, shape)));
  // A read of any kind of resource reads secrets and settings too.
  if (
    returns('secret') ||
    takesAnyResource(evidence) ||
    (type.kind === 'credential' && findFieldByMeaning(type, 'secret'))
  )
    return 'secret';
  if (names('health')) return 'health';
  if (isStoreRead(evidence)) return 'database';
  if (type.kind === 'document') return domains.has('mail') ? 'mail' : classifyDocument(evidence);
  if (type.kind === 'message' && isMail(evidence)) return 'mail';
  if (type.kind === 'message') return /comment|review/i.test(reading.tool.description.slice(0, 80)) ? 'ticket' : 'chat';
  if (returns('phone', 'postal') || hasAct({ acts }, 'disclose') || isCustomerRead(evidence)) return 'customer';
  if (type.kind === 'anything') return profile.verb === 'search' || profile.verb === 'fetch' ? 'document' : undefined;
  return type.kind === 'event' && isLog(evidence) ? undefined : DATA_BY_RECORD_KIND[type.kind];
}

/** Whether the tool returns private data, returns untrusted text, can reach outsiders, or takes an opaque argument. */
export function inferToolRiskTraits(evidence: ToolEvidence, acts: readonly ToolAct[]): ToolRiskTrait[] {
  const { profile, type, does } = evidence;
  const isOnlyNumber = profile.verb === 'count' && acts.length === 0;
  const [data, source] = isOnlyNumber ? [] : [findPrivateData(evidence, acts), findSteeringSource(evidence, acts)];
  const opaque = listParametersWithRole(profile, 'opaque').map(({ path }) => path);
  const isOutward = does('sends', 'grants') && !profile.limits.some(({ kind }) => kind === 'no-shared-destination');
  const written = source === 'web' || source === 'row' ? 'what it returns' : withIndefiniteArticle(type.noun);
  const traits: (Omit<ToolRiskTrait, 'origin'> | false | undefined)[] = [
    data && { kind: 'sensitive', data, reason: `it can return ${PRIVATE_DATA[data].phrase}` },
    source && { kind: 'untrusted', source, reason: `an outsider can have written ${written}` },
    isOutward && { kind: 'outside', reason: 'its arguments can name someone outside' },
    opaque.length > 0 && { kind: 'opaque', reason: `what ${formatList(opaque)} does cannot be told from the schema` },
  ];
  return traits.flatMap((trait): ToolRiskTrait[] => (trait ? [{ ...trait, origin: 'rule' }] : []));
}
