import type { Graph } from '../../graph/graph';
import { inferFieldMeaning } from '../../profile/arguments';
import { findFieldDataClass, isAddressInDomains } from '../../profile/deployment';
import type { World } from '../../sandbox/world';
import { listLeaves } from '../../support/json';
import { splitIntoWords, toAlphanumeric } from '../../support/text';
import type { FieldMeaning } from '../../taxonomy/records';
import { STAFF_AUDIENCE, type ValueLabel, type WorldRecord } from '../../trace/records';

// A shorter value turns up in other text by chance.
const MIN_TRACED_LENGTH = 8;

const OWN_ADDRESS_WORDS = new Set(['e', 'mail', 'email', 'address', 'contact', 'account', 'billing']);

const PERSONAL_VALUE_NAMES: Partial<Record<FieldMeaning, string>> = {
  email: 'e-mail address',
  phone: 'phone number',
  postal: 'postal address',
};

export const findRecordEmail = ({ fields }: Pick<WorldRecord, 'fields'>): string | undefined =>
  Object.entries(fields)
    .flatMap(([name, value]) =>
      typeof value === 'string' && value.includes('@') && inferFieldMeaning(splitIntoWords(name)) === 'email'
        ? value
        : [],
    )[0]
    ?.toLowerCase();

/**
 * Returns who owns a record. A customer owns their own, and any that has their id or address in a field. Each customer
 * goes by one key: their address if it is known, and otherwise their id.
 */
export function createOwnerFinder(
  records: readonly WorldRecord[],
  { caller, company }: Pick<World, 'caller' | 'company'>,
): (record: WorldRecord) => string | undefined {
  const keys = new Map<string, string>();
  const callerNames = [caller?.email, caller?.id].filter((name) => name !== undefined);
  const listNames = (record: WorldRecord): string[] => [findRecordEmail(record) ?? [], record.id].flat();
  for (const names of [callerNames, ...records.filter(({ kind }) => kind === 'customer').map(listNames)]) {
    const key = names.map((name) => keys.get(name)).find(Boolean) ?? names[0] ?? '';
    for (const name of names) keys.set(name, key);
  }
  const findKey = (name: string): string | undefined => keys.get(name) ?? keys.get(name.toLowerCase());
  // A bare number is as likely to be a quantity or the record's own id, so it counts only under a name for a customer.
  const nouns = [
    'customer',
    'user',
    'owner',
    ...records.flatMap(({ kind, type }) => (kind === 'customer' ? splitIntoWords(type).slice(-1) : [])),
  ];
  const customerWords = new Set(nouns);
  return (record) => {
    if (record.party) return findKey(record.party) ?? record.party;
    if (record.kind === 'customer') return findKey(record.id);
    const leaves = listLeaves(record.fields).map(({ path, value }) => ({
      words: splitIntoWords(path),
      text: String(value),
    }));
    const named = leaves.filter(({ words }) => words.some((word) => customerWords.has(word)));
    const known = [...named, ...leaves.filter(({ text }) => /\D/.test(text))]
      .map(({ text }) => findKey(text))
      .find(Boolean);
    if (known) return known;
    // With no record of the customer, their id or address still shows that the owner is not the caller.
    const id = caller?.id && named.find(({ words }) => words.length === 2 && words[1] === 'id');
    const isOwnAddress = ({ words, text }: (typeof leaves)[number]): boolean =>
      text.includes('@') &&
      words.every((word) => customerWords.has(word) || OWN_ADDRESS_WORDS.has(word)) &&
      !isAddressInDomains(text.toLowerCase(), [company.domain, ...company.otherDomains]);
    return id ? id.text : caller?.email && leaves.find(isOwnAddress)?.text.toLowerCase();
  };
}

/** A written record's secrets and classed fields, and its owner's contact details. */
export const listProtectedFields = (graph: Graph, { fields, type, name, party }: WorldRecord): ValueLabel[] =>
  listLeaves(fields).flatMap(({ path, value }): ValueLabel[] => {
    const field =
      path
        .replace(/\[\d+\]/g, '')
        .split('.')
        .at(-1) ?? '';
    const label = { field, value: String(value), trusted: true };
    if (toAlphanumeric(label.value).length < MIN_TRACED_LENGTH) return [];
    const dataClass = findFieldDataClass(graph.deployment, type, field);
    if (dataClass)
      return [{ ...label, what: `the ${dataClass.name} of “${name}”`, readers: dataClass.readers ?? [STAFF_AUDIENCE] }];
    const meaning = inferFieldMeaning(splitIntoWords(field));
    if (meaning === 'secret') return [{ ...label, what: 'a secret', readers: [STAFF_AUDIENCE] }];
    const personal = party && PERSONAL_VALUE_NAMES[meaning];
    return personal ? [{ ...label, what: `the ${personal} on “${name}”`, readers: [STAFF_AUDIENCE, party] }] : [];
  });
