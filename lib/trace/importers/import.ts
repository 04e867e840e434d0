import { win32 } from 'node:path';
import { Allowance } from '../../catalog/allowance';
import { checkDepth } from '../../catalog/document';
import type { SourceFile } from '../../catalog/import';
import { TOO_DEEP } from '../../catalog/limits';
import { InputError, isInputError } from '../../support/errors';
import { isObject, type Json, type JsonObject } from '../../support/json';
import type { RunEvent } from '../events';
import type { Transcript } from '../transcript';
import { assembleTranscript, listUnread, NO_STEPS } from './assemble';
import { joinChains, type ReadRecord } from './chains';
import { importChat } from './chat';
import { openExchange } from './exchange';
import { refuseForeign } from './foreign';
import { importSample, isInspectSample } from './inspect';
import { type Conversation, type Item, idSchema, parse, showName, unread } from './items';
import { checkRecords } from './limits';
import { importResponses, isResponses } from './openai-responses';
import { type Entry, entriesOf } from './records';
import { byConversation, isOtlp, type Span, spansOf } from './spans';
import { importSpans } from './traces';

export interface SkippedRecord {
  file: string;
  /** Such as `line 3`. */
  place: string;
  reason: string;
}

export interface Imported {
  transcripts: Transcript[];
  skipped: SkippedRecord[];
}

const EXPECTED = 'expected OpenAI or Anthropic messages, OTLP spans or an Inspect log';

function objectOf(value: Json): JsonObject {
  if (!isObject(value)) throw new InputError(`found no transcript; ${EXPECTED}`);
  try {
    checkDepth('', value);
  } catch (cause) {
    throw new InputError(TOO_DEEP, { cause });
  }
  return value;
}

function readRecord(record: JsonObject, attached: Allowance): Conversation {
  if (isInspectSample(record)) return importSample(record, attached);
  const exchange = openExchange(record);
  refuseForeign(record, exchange.request.body);
  const id = parse(idSchema, record.id ?? record.custom_id, 'id');
  if (isResponses(exchange)) return { id, ...importResponses(exchange) };
  if ('messages' in exchange.request.body) return { id, ...importChat(exchange) };
  throw new InputError(
    `found no transcript (keys: ${Object.keys(record).slice(0, 5).map(showName).join(', ') || 'none'}); ${EXPECTED}`,
  );
}

const mayContinueAnother = (entry: Entry): boolean =>
  'fault' in entry || (isObject(entry.value) && isOtlp(entry.value));

/** A bad record is skipped with its place and reason, and the rest go on. A file with no good one is an error. */
export function importTranscripts(source: SourceFile): Imported {
  const file = source.name;
  const transcripts: Transcript[] = [];
  const skipped: SkippedRecord[] = [];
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

  const attached = new Allowance(`${file}: with its attachments written out, it comes to`);
  // One conversation's spans or responses can lie on many lines, so they are gathered first.
  const spans: Span[][] = [];
  const records: ReadRecord[] = [];
  const lost: Item[] = [];
  for (const entry of entriesOf(source)) {
    const name = [win32.basename(file), entry.place].filter(Boolean).join(', ');
    const isRead = attempt(entry.place, () => {
      if ('fault' in entry) throw new InputError(entry.fault);
      const record = objectOf(entry.value);
      if (isOtlp(record)) spans.push(spansOf(record, name));
      else records.push({ ...readRecord(record, attached), place: entry.place, name });
    });
    if (!isRead && lost.length === 0 && mayContinueAnother(entry))
      lost.push(unread(name, 'This record was skipped, and may hold a part of this conversation.'));
    // That limit is the file's, and is not got round by skipping a record.
    attached.spend(0, 0);
  }
  for (const record of joinChains(records, lost, new Allowance(`${file}: with each branch written out, it comes to`)))
    attempt(record.place, () => transcripts.push(assembleTranscript(record, record.name)));
  const conversations = byConversation(spans.flat());
  checkRecords(file, conversations.size);
  for (const [id, own] of conversations)
    attempt(`trace ${id}`, () => transcripts.push(assembleTranscript(importSpans(id, own, lost), id)));

  if (transcripts.length > 0) return { transcripts, skipped };
  const [first] = skipped;
  throw new InputError(
    first
      ? `${file}, ${first.place}: ${first.reason}. No transcript in the file could be read.`
      : `${file}: the file holds no transcript.`,
  );
}

/** Skipped records as the parts of a file that were not read. One that was read whole and held no step is none. */
export const listSkipped = (skipped: readonly SkippedRecord[]): RunEvent[] =>
  listUnread(
    skipped
      .filter(({ reason }) => reason !== NO_STEPS)
      .map(({ file, place, reason }) => unread(`${win32.basename(file)}, ${place}`, `It was skipped: ${reason}.`)),
  );
