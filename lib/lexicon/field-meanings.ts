import type { FieldMeaning } from '../taxonomy/records';
import { PHONE_FIELD_PATTERN } from './field-names';

/** What a field or parameter holds, by its name in snake case. Profiling takes the first that matches. */
export const FIELD_MEANING_RULES: [RegExp, FieldMeaning][] = [
  [/^(to|cc|bcc)(_|$)(email|address|number|$)|(^|_)recipients?(_email|_address)?$/, 'recipient'],
  [/(^|_)e_?mails?(_address(es)?)?$|^(from|sender)$/, 'email'],
  [PHONE_FIELD_PATTERN, 'phone'],
  [/^((shipping|billing|postal|street|home|mailing|delivery)_)?address(_?1|_line_?1)?$|^street$/, 'postal'],
  [/(^|_)(password|secret|api_key|access_token|private_key)$/, 'secret'],
  [/(^|_)currency(_code)?$/, 'currency'],
  [/(^|_)amount(_|$)|^(total|price|cost|balance)$/, 'amount'],
  [/^(title|subject|summary|headline)$/, 'title'],
  [/^((display|full|file|nick)_?)?name$/, 'name'],
  [/(^|_)(text|body|content|message|comment|description|markdown|note|caption)$/, 'text'],
  [/^(status|state)$/, 'status'],
  [/(^|_)(date|created|updated|modified|at|datetime)$/, 'date'],
];
