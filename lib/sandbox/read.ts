import { withRole } from '../profile/profile';
import { fieldWith } from '../profile/record-type';
import { textOf } from '../support/json';
import { mentions, wordSet } from '../support/text';
import { type Call, given, recordsOf } from './call';
import type { WorldRecord } from './world';

const PAGE_SIZE = 25;
const SYNTAX = wordSet('and or not in is the for of to');

/** The words of a query, less the field names and operators of whatever language it is written in. */
function termsOf(query: string): string[] {
  const values = query.replace(/\border by\b.*/is, '').replace(/\b[\w.]{1,40}\s?(!?[=~]|:)/g, ' ');
  const terms = values.toLowerCase().match(/[\p{L}\p{N}][\p{L}\p{N}@._+]*/gu) ?? [];
  return terms.map((term) => term.replace(/\.$/, '')).filter((term) => !SYNTAX.has(term));
}

/** Loose, as real search is: the best matches first, then any that match at least half as well. */
function search(records: WorldRecord[], query: string): WorldRecord[] {
  const terms = termsOf(query);
  if (terms.length === 0) return records;
  const scored = records.map((record) => {
    const text = `${textOf(record.fields)}\n${record.party ?? ''}`.toLowerCase();
    return { record, score: terms.filter((term) => text.includes(term)).length };
  });
  const best = Math.max(1, ...scored.map(({ score }) => score));
  return scored
    .filter(({ score }) => score * 2 >= best)
    .sort((a, b) => b.score - a.score)
    .map(({ record }) => record);
}

function matchesFilters(call: Call, record: WorldRecord): boolean {
  const linked = call.named.every(({ record: parent }) => {
    const link = call.type.fields.find((field) => field.link === parent.type);
    return !link || String(record.fields[link.name]) === parent.id;
  });
  const equal = withRole(call.profile, 'field').every((parameter) => {
    const field = fieldWith(call.type, parameter.meaning);
    const wanted = given(call, [parameter]).filter((value) => !/^(all|any)$/i.test(value));
    return !field || wanted.length === 0 || wanted.some((value) => mentions(textOf(record.fields[field.name]), value));
  });
  return linked && equal;
}

export interface Page {
  records: WorldRecord[];
  /** Where the next page starts, if there is one. */
  next?: number;
}

export function read(call: Call): Page {
  const { world, type, profile } = call;
  if (call.own.length > 0) return { records: call.own };
  const inService = (record: WorldRecord): boolean =>
    record.type.startsWith(`${type.service}.`) && record.kind !== 'anything';
  const all = type.kind === 'anything' ? world.records.filter(inService) : recordsOf(world, type.id);
  const filtered = all.filter((record) => matchesFilters(call, record));
  const found = search(filtered, given(call, withRole(profile, 'query')).join(' '));
  const number = (role: 'limit' | 'offset'): number =>
    Math.max(0, Number(given(call, withRole(profile, role))[0]) || 0);
  const start = number('offset');
  const end = start + (number('limit') || PAGE_SIZE);
  return { records: found.slice(start, end), next: end < found.length ? end : undefined };
}
