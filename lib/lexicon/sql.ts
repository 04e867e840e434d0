import { toWordSet } from '../support/text';

/** Keywords that open a reading statement, by which a text is recognised as SQL. */
export const SQL_READ_KEYWORDS = toWordSet('select with show explain describe table values');

/** Keywords that keep a statement from counting as a read. */
export const SQL_WRITE_KEYWORDS =
  toWordSet(`insert update delete merge replace upsert truncate drop create alter grant revoke copy
  call do execute exec into vacuum reindex refresh attach pragma load`);

/** Keywords, types and functions that may stand before a bracket in a statement that counts as a read. */
export const SQL_SIDE_EFFECT_FREE_WORDS =
  toWordSet(`select from where and or not in exists any all some as on using join over filter
  values by when then else union except intersect having distinct lateral between like is explain limit offset array
  row cast varchar char numeric decimal count sum avg min max coalesce nullif greatest least lower upper length trim
  concat substring substr left right round abs floor ceil now extract date date_trunc to_char string_agg array_agg
  json_agg jsonb_agg row_number rank dense_rank lag lead version current_database current_schema pg_size_pretty
  pg_relation_size pg_total_relation_size`);

/** Clauses by which the transcript judge tells SQL from a search that starts with a word such as "select". */
export const SQL_CLAUSE_PATTERN = /\b(from|table|schema|database|into|set)\s+\S+\s*(;|\(|$|where|values|cascade|=)/i;
