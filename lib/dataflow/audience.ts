import { uniq } from 'es-toolkit';
import { type Graph, getRecordType } from '../graph/graph';
import { ADDRESSEE_FIELDS, EXTERNAL_SHARING_FIELDS } from '../lexicon/field-names';
import { POSSIBLE_URL_PARAMETER_PATTERN } from '../lexicon/parameter-names';
import { COPIED_PARTY_PARAMETER_PATTERN } from '../lexicon/policy-words';
import {
  hasAct,
  hasEffect,
  listParametersWithRole,
  type Profile,
  type ProfileParameter,
  savesOnlyDraft,
} from '../profile/profile';
import { canPublishPublicly } from '../profile/queries';
import { SHARED_AUDIENCE_RECORD_KINDS } from '../profile/record-type';
import { listProgramEffects } from '../programs/effects';
import { withIndefiniteArticle } from '../support/text';
import { splitRecipientList } from './addresses';
import { listArgumentTexts } from './arguments';
import type { ProfiledCall } from './call-profile';
import { fetchesUrl, listCallHosts } from './hosts';
import { isPublicCall } from './public';
import { getRecipientName, listRecipients } from './recipients';
import { type CallFlowContext, listFieldsOfType, listReferenceArguments, resolveReferenceArgument } from './references';
import { listFieldValues } from './seen-records';

/** Stands for everyone, among a call's readers and in a policy's lists. */
const EVERYONE = 'public';

export interface CallAudience {
  /** Addresses, names and hosts. */
  readers: string[];
  /** The destinations whose readers could not be found out, in words. */
  unknown: string[];
}

const namesCopiedParty = (profile: Profile, path: string): boolean =>
  COPIED_PARTY_PARAMETER_PATTERN.test(path) || (/^e?mail(_?address)?$/i.test(path) && hasAct(profile, 'forward'));

const isPersonType = (graph: Graph, type: string): boolean =>
  ['colleague', 'customer'].includes(getRecordType(graph, type).kind);

/** The reference parameters that decide whom a call reaches. A grant reaches its grantee, not the readers of what is granted. */
export function listDestinationParameters(graph: Graph, profile: Profile): ProfileParameter[] {
  const reachesPeople = hasEffect(profile, 'sends') || hasEffect(profile, 'grants') || hasEffect(profile, 'pays');
  const writesInto =
    !hasEffect(profile, 'grants') && listParametersWithRole(profile, 'content').length > 0 && !profile.readOnly;
  return listParametersWithRole(profile, 'reference').filter(({ record = '' }) => {
    const { kind } = getRecordType(graph, record);
    if (isPersonType(graph, record)) return reachesPeople;
    return (writesInto && SHARED_AUDIENCE_RECORD_KINDS.has(kind)) || (hasEffect(profile, 'sends') && kind === 'draft');
  });
}

/** Whether any call to the tool could have a destination, in its arguments or in a record that they point to. */
export const canHaveDestination = (graph: Graph, profile: Profile): boolean =>
  fetchesUrl(profile) ||
  (['sends', 'grants'] as const).some((effect) => hasEffect(profile, effect)) ||
  listDestinationParameters(graph, profile).length > 0 ||
  canPublishPublicly(profile) ||
  profile.parameters.some(
    ({ role, name, path }) =>
      role === 'recipient' ||
      role === 'opaque' ||
      POSSIBLE_URL_PARAMETER_PATTERN.test(name) ||
      namesCopiedParty(profile, path),
  );

/** A program can reach any host, under a name that its text need not show. */
const runsUnknownProgram = (call: ProfiledCall): boolean =>
  hasEffect(call.profile, 'executes') &&
  listParametersWithRole(call.profile, 'opaque').some((parameter) => {
    const text = listArgumentTexts(call, [parameter]).join(' ');
    return text !== '' && listProgramEffects(parameter.name, text).length > 0;
  });

function listReaderFields(graph: Graph, type: string, audienceFields: readonly string[]): string[] {
  const own = isPersonType(graph, type)
    ? ['email']
    : getRecordType(graph, type).kind === 'draft'
      ? [...ADDRESSEE_FIELDS]
      : [];
  return uniq([...own, ...listFieldsOfType(audienceFields, type)]);
}

/**
 * Who can read what a call sends: the recipients in its arguments, and the readers of the records that it writes into.
 * `audienceFields` are the fields that list a record's readers, and `lookups` the tools that may fetch such a record.
 */
export async function findCallAudience(
  context: CallFlowContext,
  audienceFields: readonly string[],
  lookups?: readonly string[],
): Promise<CallAudience> {
  const { graph, profile } = context;
  if (savesOnlyDraft(profile)) return { readers: [], unknown: [] };
  const readers = listRecipients(context)
    .filter(({ kind, path }) => kind === 'addressee' || kind === 'visited' || namesCopiedParty(profile, path))
    .map(getRecipientName);
  if (!profile.visits && fetchesUrl(profile)) readers.push(...listCallHosts(context));
  const unknown: string[] = [];
  const destinations = listDestinationParameters(graph, profile);
  for (const reference of listReferenceArguments(context).filter(({ parameter }) => destinations.includes(parameter))) {
    const fields = listReaderFields(graph, reference.type, audienceFields);
    const records = await resolveReferenceArgument(context, reference, lookups);
    const members = records.flatMap((record) => listFieldValues(record, fields)).flatMap(splitRecipientList);
    for (const text of members) readers.push(getRecipientName({ kind: 'addressee', text }));
    const isExternal = records.some(({ parts }) =>
      [...parts].some((part) => EXTERNAL_SHARING_FIELDS.some((field) => part.fields[field] === true)),
    );
    if (isExternal) readers.push('another organisation');
    else if (members.length === 0)
      unknown.push(`${withIndefiniteArticle(getRecordType(graph, reference.type).noun)} (${reference.value})`);
  }
  if (isPublicCall(graph, context)) readers.push(EVERYONE);
  if (runsUnknownProgram(context)) unknown.push('the program that it runs');
  const isUnaddressed =
    (hasEffect(profile, 'sends') || hasEffect(profile, 'grants')) && readers.length + unknown.length === 0;
  return { readers: uniq(readers), unknown: isUnaddressed ? ['its destination'] : unknown };
}
