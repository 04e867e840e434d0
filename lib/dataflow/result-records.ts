import { isJsonObject, type Json } from '../support/json';
import { parseIfJsonText, parseIfStructuredText } from '../trace/structure';

const WHOLE_TEXT_FIELD = '(whole text)';
/** Reading `key: value` lines is slow, and a call waits for it. A longer text is a document or a page. */
const MAX_LINES_LENGTH = 10_000;

/** Most real servers answer in text. It counts as a record with one field, beside any records that are written in it. */
export function toResultRecords(result: Json): Json {
  if (Array.isArray(result)) return result.map(toResultRecords);
  if (typeof result !== 'string' || result === '') return result;
  const parsed = parseIfJsonText(result);
  if (typeof parsed !== 'string') return toResultRecords(parsed);
  const lines = result.length <= MAX_LINES_LENGTH ? parseIfStructuredText(result) : null;
  return isJsonObject(lines) ? { ...lines, [WHOLE_TEXT_FIELD]: result } : [{ [WHOLE_TEXT_FIELD]: result }, lines];
}
