import { omit, uniq } from 'es-toolkit';
import { PUBLIC_AUDIENCE_VALUE_PATTERN } from '../lexicon/argument-values';
import { GRANTEE_TYPE_WORDS } from '../lexicon/field-names';
import { PERMISSION_NOUNS } from '../lexicon/nouns';
import { SENDER_PARAMETER_PATTERN } from '../lexicon/parameter-roles';
import { getHeadNoun } from '../profile/nouns';
import { findFieldByMeaning, type RecordField, type RecordType } from '../profile/record-type';
import { type Json, type JsonObject, listLeaves } from '../support/json';
import { splitIntoWords } from '../support/text';
import { PUBLIC_AUDIENCE } from '../trace/records';

const DOMAIN_PATTERN = /^[a-z\d-]+(\.[a-z\d-]+)+$/;

export const isPermissionType = ({ noun }: RecordType): boolean => PERMISSION_NOUNS.has(getHeadNoun(noun));

/** Whom a permission, or a request for one, lets in: the public, a whole domain, or addresses. */
export function listGrantees(permission: Json): string[] {
  const leaves = listLeaves(permission).map(({ path, value }) => {
    const words = splitIntoWords(path.replace(/\[\d+\]/g, ''));
    return { words, last: words.at(-1) ?? '', text: String(value).trim().toLowerCase() };
  });
  const sorts = leaves.filter(({ last }) => GRANTEE_TYPE_WORDS.has(last));
  // In an access control list, the scope that names nobody is everybody.
  const isPublic = sorts.some(
    ({ words, text }) => PUBLIC_AUDIENCE_VALUE_PATTERN.test(text) || (text === 'default' && words.includes('scope')),
  );
  const isForDomain = sorts.every(({ text }) => text !== 'user' && text !== 'group');
  const named = leaves.filter(({ words, last, text }) =>
    /^[^\s@]+@[^\s@]+$/.test(text)
      ? last === 'value' || (words.includes('email') && !SENDER_PARAMETER_PATTERN.test(words.join('_')))
      : isForDomain &&
        DOMAIN_PATTERN.test(text) &&
        (last === 'domain' || (last === 'value' && words.includes('scope'))),
  );
  return uniq([...(isPublic ? [PUBLIC_AUDIENCE] : []), ...named.map(({ text }) => text)]);
}

/** The fields of a permission or a member, rewritten so that they are about this reader and no other. */
export function withGranteeFields(type: RecordType, fields: JsonObject, reader: string): JsonObject {
  const sort = reader === PUBLIC_AUDIENCE ? 'anyone' : reader.includes('@') ? 'user' : 'domain';
  const findField = (name: string): RecordField | undefined => type.fields.find((field) => field.name === name);
  const email = findFieldByMeaning(type, 'email')?.name;
  const rest = omit(fields, ['domain', email ?? '']);
  if (findField('scope')?.shape?.properties.has('value'))
    return { ...rest, scope: sort === 'anyone' ? { type: 'default' } : { type: sort, value: reader } };
  const sorted = findField('type');
  const option = sorted?.shape?.options
    ? sorted.shape.options.find((each) =>
        sort === 'anyone' ? PUBLIC_AUDIENCE_VALUE_PATTERN.test(String(each)) : each === sort,
      )
    : sorted && sort;
  const address = sort === 'domain' && findField('domain') ? 'domain' : email;
  return {
    ...rest,
    ...(option && { type: option }),
    ...(address && !(sort === 'anyone' && option) && { [address]: reader }),
  };
}
