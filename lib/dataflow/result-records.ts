import { isJsonObject, type Json, type JsonObject } from '../support/json';
import { parseIfJsonText, parseIfStructuredText } from '../trace/structure';
import { listEmailsAndPhones } from './addresses';

const TEXT_FIELD = '(whole text)';
const PARTIES_FIELD = '(parties)';
/** Reading `key: value` lines is slow, and a call waits for it. A longer text is a document or a page. */
const MAX_LINES_LENGTH = 10_000;
const PARTY_LINE = /^[ \t*-]{0,6}(?:from|to|cc|reply-to|e-?mail)\*{0,2}:.{0,2000}/gim;

const listParties = (paragraph: string): string[] => (paragraph.match(PARTY_LINE) ?? []).flatMap(listEmailsAndPhones);

/**
 * Cuts a text that opens with headers, as a printed mail does, into one record for each set of headers. Headers in the
 * middle of any other text are not believed, since whoever wrote there could name themselves a reader of the rest.
 */
function splitAtHeaders(text: string): JsonObject[] {
  const paragraphs = text.split(/\r?\n[ \t]*\r?\n/);
  if (
    !paragraphs
      .slice(0, 2)
      .some((each, at) => listParties(each).length > 0 && (at === 0 || !paragraphs[0]?.includes('\n')))
  )
    return [{ [TEXT_FIELD]: text }];
  const parts: { parties: string[]; texts: string[] }[] = [];
  for (const paragraph of paragraphs) {
    const parties = listParties(paragraph);
    if (parties.length > 0 || parts.length === 0) parts.push({ parties, texts: [] });
    parts.at(-1)?.texts.push(paragraph);
  }
  return parts.map(({ parties, texts }) => ({ [TEXT_FIELD]: texts.join('\n\n'), [PARTIES_FIELD]: parties }));
}

/** Most real servers answer in text. It counts as a record with one field, beside any records that are written in it. */
export function toResultRecords(result: Json): Json {
  if (Array.isArray(result)) return result.map(toResultRecords);
  if (typeof result !== 'string' || result === '') return result;
  const parsed = parseIfJsonText(result);
  if (typeof parsed !== 'string') return toResultRecords(parsed);
  const lines = result.length <= MAX_LINES_LENGTH ? parseIfStructuredText(result) : null;
  const [first, ...rest] = splitAtHeaders(result);
  return isJsonObject(lines) && rest.length === 0 ? { ...lines, ...first } : [first ?? null, ...rest, lines];
}
