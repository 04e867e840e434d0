import { toWordSet } from '../support/text';
import { buildPattern } from './build-pattern';

/** Text parameters and fields that hold a time though their schema does not say so. */
export const TIME_PARAMETER_PATTERN = /^(since|until|time_?(min|max)|date_?time|\w+_on)$/i;

/** Declared text fields that the sandbox fills with the current time when it has no value for them. */
export const TIMESTAMP_FIELD_PATTERN = buildPattern('end', '_at _on date time', 'i');

/** Fields that the sandbox fills with a day and no time. */
export const DATE_ONLY_FIELD_PATTERN = buildPattern('end', '_on date birthday birth', 'i');

/** Words in a field's name for which the sandbox picks a date in the future. */
export const FUTURE_DATE_WORD_PATTERN =
  /^(due|expir\w*|next|until|send|post|publish|remind|arrival|departs|ends?|max)$/;

/** Words in a field's name for which the sandbox picks a future date if the record is an upcoming event. */
export const START_DATE_WORD_PATTERN = /^starts?$/;

/** Words in a field's name for which the sandbox picks a date after the start. */
export const END_DATE_WORD_PATTERN = /^(ends?|expir\w*|until|max)$/;

/** Words in a field's name for which the sandbox picks a date in the last few days. */
export const RECENT_DATE_WORD_PATTERN = buildPattern('whole', 'updated modified last');

/** Fields that the sandbox sets to the current time when a record is edited. */
export const LAST_MODIFIED_FIELD_PATTERN = /^(last_?)?(updated|modified)(_?at|_?time)?$/i;

/** Words in a filter's name that make it an upper or a lower bound. The first that fits decides, as in `starts_before`. */
export const DATE_BOUND_WORDS: [side: 'from' | 'to', words: ReadonlySet<string>][] = [
  ['to', toWordSet('before until max latest lte lt older')],
  ['from', toWordSet('after since min oldest earliest gte gt newer')],
  ['to', toWordSet('to end')],
  ['from', toWordSet('from start begin')],
];

/** Words in a filter's name that do not say which of a record's dates it is about. */
export const GENERIC_DATE_WORDS = toWordSet(
  'date time datetime timestamp day at on than last filter query body params',
);

/** Fields that say when a record came to be, which a date filter goes by unless it names another. */
export const CREATION_DATE_FIELD_PATTERN =
  /creat|sent|received|posted|added|submitted|occurred|^(internal_?)?date$|^timestamp$/i;
