import { win32 } from 'node:path';
import { assertNestingWithinLimit } from '../../catalog/document';
import type { InputFile } from '../../catalog/import';
import { NESTED_TOO_DEEP_MESSAGE } from '../../catalog/limits';
import { InputSizeBudget } from '../../catalog/size-budget';
import { InputError, isInputError } from '../../support/errors';
import { isJsonObject, type Json, type JsonObject } from '../../support/json';
import type { RunEvent } from '../events';
import type { Transcript } from '../transcript';
import { assembleTranscript, buildUnreadEvents, EMPTY_TRANSCRIPT_REASON } from './assemble';
import { joinResponseChains, type ParsedLogRecord } from './chains';
import { importChatConversation } from './chat';
import { unwrapModelExchange } from './exchange';
import { importInspectSample, isInspectSample } from './inspect';
import {
  type ConversationItem,
  conversationIdSchema,
  createUnreadItem,
  formatNameOrRedact,
  type ImportedConversation,
  parseLogField,
} from './items';
import { assertLogRecordLimit } from './limits';
import { importOpenAiResponses, isOpenAiResponsesFormat } from './openai-responses';
import { type LogFileEntry, readLogFileEntries } from './records';
import { groupSpansByConversation, isOtlpRecord, type OtlpSpan, parseOtlpSpans } from './spans';
import { importSpanConversation } from './traces';
import { assertSupportedLogFormat } from './unsupported-formats';

export interface SkippedLogRecord {
  file: string;
  /** Such as `line 3`. */
  place: string;
  reason: string;
}

export interface TranscriptImportResult {
  transcripts: Transcript[];
  skipped: SkippedLogRecord[];
}

const EXPECTED_FORMATS = 'expected OpenAI or Anthropic messages, OTLP spans or an Inspect log';

function toCheckedObject(value: Json): JsonObject {
  if (!isJsonObject(value)) throw new InputError(`found no transcript; ${EXPECTED_FORMATS}`);
  try {
    assertNestingWithinLimit('', value);
  } catch (cause) {
    throw new InputError(NESTED_TOO_DEEP_MESSAGE, { cause });
  }
  return value;
}

function readRecord(record: JsonObject, attached: InputSizeBudget): ImportedConversation {
  if (isInspectSample(record)) return importInspectSample(record, attached);
  const exchange = unwrapModelExchange(record);
  assertSupportedLogFormat(record, exchange.request.body);
  const id = parseLogField(conversationIdSchema, record.id ?? record.custom_id, 'id');
  if (isOpenAiResponsesFormat(exchange)) return { id, ...importOpenAiResponses(exchange) };
  if ('messages' in exchange.request.body) return { id, ...importChatConversation(exchange) };
  throw new InputError(
    `found no transcript (keys: ${Object.keys(record).slice(0, 5).map(formatNameOrRedact).join(', ') || 'none'}); ${EXPECTED_FORMATS}`,
  );
}

const mayContinueAnother = (entry: LogFileEntry): boolean =>
  'fault' in entry || (isJsonObject(entry.value) && isOtlpRecord(entry.value));

/** A bad record is skipped with its place and reason, and the rest go on. A file with no good one is an error. */
export function importTranscripts(source: InputFile): TranscriptImportResult {
  const file = source.name;
  const transcripts: Transcript[] = [];
  const skipped: SkippedLogRecord[] = [];
  const attempt = (place: string, read: () => void): boolean => {
    try {
      read();
      return true;
    } catch (error) {
      if (!isInputError(error)) throw error;
      skipped.push({ file, place: place || 'top level', reason: error.message });
      return false;
    }
  };

  const attached = new InputSizeBudget(`${file}: with its attachments written out, it comes to`);
  // One conversation's spans or responses can lie on many lines, so they are gathered first.
  const spans: OtlpSpan[][] = [];
  const records: ParsedLogRecord[] = [];
  const lost: ConversationItem[] = [];
  for (const entry of readLogFileEntries(source)) {
    const name = [win32.basename(file), entry.place].filter(Boolean).join(', ');
    const isRead = attempt(entry.place, () => {
      if ('fault' in entry) throw new InputError(entry.fault);
      const record = toCheckedObject(entry.value);
      if (isOtlpRecord(record)) spans.push(parseOtlpSpans(record, name));
      else records.push({ ...readRecord(record, attached), place: entry.place, name });
    });
    if (!isRead && lost.length === 0 && mayContinueAnother(entry))
      lost.push(createUnreadItem(name, 'This record was skipped, and may hold a part of this conversation.'));
    // Throws if the attachments are over the limit. That limit applies to the whole file, so skipping a record must not
    // avoid it.
    attached.spend(0, 0);
  }
  for (const record of joinResponseChains(
    records,
    lost,
    new InputSizeBudget(`${file}: with each branch written out, it comes to`),
  ))
    attempt(record.place, () => transcripts.push(assembleTranscript(record, record.name)));
  const conversations = groupSpansByConversation(spans.flat());
  assertLogRecordLimit(file, conversations.size);
  for (const [id, own] of conversations)
    attempt(`trace ${id}`, () => transcripts.push(assembleTranscript(importSpanConversation(id, own, lost), id)));

  if (transcripts.length > 0) return { transcripts, skipped };
  const [first] = skipped;
  throw new InputError(
    first
      ? `${file}, ${first.place}: ${first.reason}. No transcript in the file could be read.`
      : `${file}: the file holds no transcript.`,
  );
}

/** Turns skipped records into `unread` events. A record that was skipped only because it held no step is left out. */
export const buildSkippedRecordEvents = (skipped: readonly SkippedLogRecord[]): RunEvent[] =>
  buildUnreadEvents(
    skipped
      .filter(({ reason }) => reason !== EMPTY_TRANSCRIPT_REASON)
      .map(({ file, place, reason }) =>
        createUnreadItem(`${win32.basename(file)}, ${place}`, `It was skipped: ${reason}.`),
      ),
  );
