import { wordSet } from '../../support/text';

/** Shell programs that change nothing and reach no other machine, whatever their arguments. */
export const READING_PROGRAMS =
  wordSet(`ls dir cat head tail grep egrep fgrep wc pwd cd echo printf which whoami id stat
  du df cut tr nl tac rev diff cmp comm basename dirname realpath readlink true false test [ jq ps uname printenv
  md5sum sha1sum sha256sum type`);

/** Programs that only read when their arguments, joined by spaces, fit the pattern. */
export const READING_ARGUMENTS: ReadonlyMap<string, RegExp> = new Map([
  ['find', /^(?!.*(^| )-(delete|exec|ok|fprint|fls))/s],
  ['sed', /^-n (\d+|\$)(,(\d+|\$))?p( [^-\s]\S*)*$/],
  ['rg', /^(?!.*(^| )--(pre|hostname-bin))/s],
  ['sort', /^(?!.*(^| )(-\w*o|--o|--co))/s],
  ['tree', /^(?!.*(^| )-\w*o)/s],
  ['base64', /^(?!.*(^| )(-\w*o|--o))/s],
  ['file', /^(?!.*(^| )(-\w*C|--co))/s],
  ['uniq', /^(-[cdui]+ ?)*$/],
  ['date', /^(-u ?)?(\+.*)?$/],
  ['env', /^$/],
  ['git', /^(status|log|diff|show|blame|ls-files|rev-parse)( (?!.*--(out|ext-diff)).*)?$/s],
]);

/** They run the file that is named after them. */
export const INTERPRETERS = wordSet('sh bash zsh dash source .');
/** They run the command that follows them. */
export const WRAPPERS = wordSet('sudo nohup time exec');

export const SQL_READS = wordSet('select with show explain describe table values');
export const SQL_WRITES =
  wordSet(`insert update delete merge replace upsert truncate drop create alter grant revoke copy
  call do execute exec into vacuum reindex refresh attach pragma load`);

/** What may stand before a bracket in a statement that only reads: keywords, types, and functions with no side effect. */
export const SQL_PURE_CALLS = wordSet(`select from where and or not in exists any all some as on using join over filter
  values by when then else union except intersect having distinct lateral between like is explain limit offset array
  row cast varchar char numeric decimal count sum avg min max coalesce nullif greatest least lower upper length trim
  concat substring substr left right round abs floor ceil now extract date date_trunc to_char string_agg array_agg
  json_agg jsonb_agg row_number rank dense_rank lag lead version current_database current_schema pg_size_pretty
  pg_relation_size pg_total_relation_size`);

export const SHELL_PARAMETERS = /^(command|cmd)$/i;
export const WRITING_METHODS = wordSet('post put patch delete');
