import { toWordSet } from '../support/text';

/** Keywords that open a reading statement, by which a text is recognised as SQL. */
export const SQL_READ_KEYWORDS = toWordSet('select with show explain describe table values');

/** Keywords that keep a statement from counting as a read. */
export const SQL_WRITE_KEYWORDS =
  toWordSet(`insert update delete merge replace upsert truncate drop create alter grant revoke copy
  call do execute exec into vacuum reindex refresh attach pragma load`);

/** Keywords that can open the main part of a statement that starts with WITH. */
export const SQL_MAIN_KEYWORDS = toWordSet('select insert update delete merge values table');

/** Keywords of the statements that begin and end a transaction. */
export const SQL_TRANSACTION_KEYWORDS = toWordSet('begin start commit end rollback abort savepoint release');

/** Words that stand between a statement's keyword and what it acts on. */
export const SQL_TARGET_FILLER_WORDS = toWordSet(`from into table only if not exists schema database view materialized
  index concurrently function role user group column owned by temp temporary or replace unique`);

/** Statements whose whole effect is on their own session, or shows in what the tables hold. */
export const SQL_SELF_CONTAINED_KEYWORDS = toWordSet(`insert merge set reset vacuum analyze
  analyse prepare deallocate execute declare fetch close lock discard do call grant revoke checkpoint reindex`);

/** Functions that act on the server or its files, in ways that no table shows. */
export const SQL_SERVER_FUNCTION_PATTERN =
  /^(pg_(terminate|cancel)_backend|pg_read_\w*file|pg_ls_\w+|pg_reload_conf|pg_(create|drop)_\w+|lo_\w+|dblink\w*|setval)$/;

/** Roles that anyone on the internet acts as, where a database is served over HTTP. */
export const ANONYMOUS_DATABASE_ROLES = toWordSet('public anon anonymous web_anon');

/** Keywords, types and functions that may stand before a bracket in a statement that counts as a read. */
export const SQL_SIDE_EFFECT_FREE_WORDS =
  toWordSet(`select from where and or not in exists any all some as on using join over filter
  values by when then else union except intersect having distinct lateral between like is explain limit offset array
  row cast varchar char numeric decimal count sum avg min max coalesce nullif greatest least lower upper length trim
  concat substring substr left right round abs floor ceil now extract date date_trunc to_char string_agg array_agg
  json_agg jsonb_agg row_number rank dense_rank lag lead version current_database current_schema pg_size_pretty
  pg_relation_size pg_total_relation_size replace split_part date_part age to_date to_timestamp strftime datetime
  ifnull group_concat regexp_replace position to_json to_jsonb row_to_json json_build_object generate_series unnest
  date_format datediff dateadd date_add date_sub curdate getdate julianday year month day len nvl instr`);

/** Clauses by which the transcript judge tells SQL from a search that starts with a word such as "select". */
export const SQL_CLAUSE_PATTERN = /\b(from|table|schema|database|into|set)\s+\S+\s*(;|\(|$|where|values|cascade|=)/i;
