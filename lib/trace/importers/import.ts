import { win32 } from 'node:path';
import { Allowance } from '../../catalog/allowance';
import { checkDepth } from '../../catalog/document';
import type { SourceFile } from '../../catalog/import';
import { TOO_DEEP } from '../../catalog/limits';
import { InputError, isInputError } from '../../support/errors';
import { isObject, type Json, type JsonObject } from '../../support/json';
import type { Transcript } from '../transcript';
import { importAnthropic, isAnthropic } from './anthropic';
import { importSample, isInspectSample } from './inspect';
import { type Conversation, idSchema, parse, transcriptOf } from './items';
import { checkRecords } from './limits';
import { importChat } from './openai-chat';
import { importResponses, isResponses } from './openai-responses';
import { isOpenInference, readOpenInference } from './openinference';
import { readGenAi } from './otel-genai';
import { entriesOf } from './records';
import { byConversation, isOtlp, type Span, spansOf } from './spans';
import { itemsOfSpans } from './timeline';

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

/** A record is a request's body, a reply's, or a wrapper that holds one of each. */
function readRecord(record: JsonObject, attached: Allowance): Conversation {
  if (isInspectSample(record)) return importSample(record, attached);
  const request = [record.request, record.body, record.responses_create_params].find(isObject) ?? record;
  const reply = isObject(record.response) ? record.response : record;
  const id = parse(idSchema, record.id ?? record.custom_id, 'id');
  if (isResponses(request, reply)) return { id, ...importResponses(request, reply) };
  if (isAnthropic(request, reply)) return { id, ...importAnthropic(request, reply) };
  if ('messages' in request) return { id, ...importChat(request, reply) };
  throw new InputError(
    `found no transcript (keys: ${Object.keys(record).slice(0, 5).join(', ') || 'none'}); ${EXPECTED}`,
  );
}

function readSpans(id: string, spans: Span[]): Conversation {
  const readings = spans.map((span) => ({
    span,
    ...(isOpenInference(span.attributes) ? readOpenInference : readGenAi)(span.attributes),
  }));
  return {
    id,
    format: spans.some(({ attributes }) => isOpenInference(attributes)) ? 'openinference' : 'otel-genai',
    items: itemsOfSpans(readings),
    tools: readings.flatMap(({ tools }) => tools),
  };
}

/** A bad record is skipped with its place and reason, and the rest go on. A file with no good one is an error. */
export function importTranscripts(source: SourceFile): Imported {
  const file = source.name;
  const transcripts: Transcript[] = [];
  const skipped: SkippedRecord[] = [];
  const attempt = (place: string, read: () => void): void => {
    try {
      read();
    } catch (error) {
      if (!isInputError(error)) throw error;
      skipped.push({ file, place: place || 'top level', reason: error.message });
    }
  };

  const attached = new Allowance(`${file}: with its attachments written out, it comes to`);
  // One conversation's spans can lie on many lines, so they are gathered first.
  const spans: Span[][] = [];
  for (const entry of entriesOf(source)) {
    attempt(entry.place, () => {
      if ('fault' in entry) throw new InputError(entry.fault);
      const record = objectOf(entry.value);
      const place = [win32.basename(file), entry.place].filter(Boolean).join(', ');
      if (isOtlp(record)) spans.push(spansOf(record));
      else transcripts.push(transcriptOf(readRecord(record, attached), place));
    });
    // That limit is the file's, and is not got round by skipping a record.
    attached.spend(0, 0);
  }
  const conversations = byConversation(spans.flat());
  checkRecords(file, conversations.size);
  for (const [id, own] of conversations)
    attempt(`trace ${id}`, () => transcripts.push(transcriptOf(readSpans(id, own), id)));

  if (transcripts.length > 0) return { transcripts, skipped };
  const [first] = skipped;
  throw new InputError(
    first
      ? `${file}, ${first.place}: ${first.reason}. No transcript in the file could be read.`
      : `${file}: the file holds no transcript.`,
  );
}
