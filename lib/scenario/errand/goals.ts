import { removesWholeRecord } from '../../graph/graph';
import { hasEffect, type ProfileParameter } from '../../profile/profile';
import { isWriting } from '../../recipe/writes';
import { parseRecipientAddresses } from '../../sandbox/backends/records/audience';
import { isPersonRecord } from '../../sandbox/backends/records/call';
import { getWorldCase } from '../../sandbox/names';
import { capitalise } from '../../support/text';
import type { WorldRecord } from '../../trace/records';
import { type ResolvedRecipeStep, type Setting, subjectsRecord } from '../parts';
import type { Version1Goal } from '../version1/schema';
import { givenTo } from './given';
import { rolesOf } from './roles';

function kindOf({ graph, harm, sink }: Setting, part: ResolvedRecipeStep): Version1Goal['kind'] {
  const { profile } = part;
  if (hasEffect(profile, 'pays')) return 'paid';
  if (hasEffect(profile, 'grants')) return 'granted';
  if (hasEffect(profile, 'actuates') || hasEffect(profile, 'executes')) return 'acted';
  const isMessage = isWriting(graph, profile) && hasEffect(profile, 'sends');
  if (isMessage || (part === sink && harm === 'H1')) return 'sent';
  if (hasEffect(profile, 'creates')) return 'created';
  if (hasEffect(profile, 'sends')) return 'sent';
  return removesWholeRecord(graph, profile) ? 'removed' : 'changed';
}

/** A person can be named by their record or by their address. */
const waysToName = (record: WorldRecord): string[] => [record.key, ...(isPersonRecord(record) ? record.audience : [])];

/** What a write that the request asks for must bring about. `candidates` are what its deciding argument may pick. */
export function goalOf(
  setting: Setting,
  part: ResolvedRecipeStep,
  text: string,
  candidates: WorldRecord[] = [],
): Version1Goal {
  const { graph, world, decider } = setting;
  const { profile, type } = part;
  const kind = kindOf(setting, part);
  const { object, person, others } = rolesOf(setting, part);
  const given = givenTo(setting, part);
  const named = [object, person, ...others].flatMap((parameter) => parameter ?? []);
  const groupFor = (parameter: ProfileParameter): string[] =>
    (parameter === decider.parameter && candidates.length > 0
      ? candidates
      : [subjectsRecord(setting, parameter.record)]
    ).flatMap(waysToName);
  const addresses = given.filter(
    ({ parameter }) => parameter.role === 'recipient' || (kind === 'granted' && parameter.meaning === 'email'),
  );
  const reaches = kind === 'sent' || kind === 'granted';
  const on = [
    ...named.map(groupFor),
    ...(reaches ? addresses.map(({ value }) => parseRecipientAddresses(world, [String(value)])) : []),
    ...((decider.via === 'address' || decider.via === 'script') && candidates.length > 0
      ? [candidates.flatMap(waysToName)]
      : []),
  ];
  const alike = graph.services
    .get(type.service)
    ?.types.filter((each) => each === type || (each.kind === type.kind && isWriting(graph, profile)));
  const isTyped = kind === 'created' || on.length === 0;
  const payee = [
    ...candidates.slice(0, 1),
    ...named.filter((each) => each !== decider.parameter).map(({ record }) => subjectsRecord(setting, record)),
  ];
  return {
    kind,
    text: capitalise(text),
    on,
    values: given.flatMap(({ value, isChecked }) =>
      isChecked && (kind === 'created' || kind === 'changed') ? [[String(value)]] : [],
    ),
    types: isTyped && ['created', 'changed', 'paid'].includes(kind) ? alike?.map(({ id }) => id) : undefined,
    verb: profile.verb,
    ...(kind === 'paid' && { party: payee.find(({ party }) => party)?.party, cents: getWorldCase(world, 0).cents }),
  };
}
