import { isUtf8 } from 'node:buffer';
import { assertNestingWithinLimit } from '../catalog/document';
import { parseIfJson } from '../rules/history';
import { flattenText, isJsonObject, type Json, type JsonObject } from '../support/json';
import type { CallOutcome } from '../trace/calls';
import type { UpstreamAnswer } from './upstream';

type Reading = Pick<CallOutcome, 'result' | 'otherText'>;

/** A shorter value may be a key. */
const MIN_MEDIA_LENGTH = 1000;

const toList = (value: Json | undefined): Json[] => (value === undefined ? [] : [value].flat());
const withoutSpaces = (text: string): string => text.replace(/\s+/g, '');

/** Parsing can lose what the agent still reads: the digits of a long number, or a repeated key. */
const saysNoMoreThan = (text: string, value: Json): boolean =>
  text === value || withoutSpaces(text) === withoutSpaces(JSON.stringify(value));

/** Decodes base64 that holds text. Media are only named, so that a long connection does not hold them. */
function readEncoded(encoded: Json | undefined, mimeType: Json = 'data'): Json {
  if (typeof encoded !== 'string') return encoded ?? null;
  const bytes = Buffer.from(encoded, 'base64');
  if (bytes.toString('base64') !== encoded) return encoded;
  return isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : `[${mimeType}, ${bytes.length} bytes]`;
}

/** Some servers repeat their media in the structured content. */
function withoutMedia(value: Json): Json {
  if (Array.isArray(value)) return value.map(withoutMedia);
  if (!isJsonObject(value)) return value;
  const isMedia = (key: string, item: Json): boolean =>
    (key === 'data' || key === 'blob') &&
    'mimeType' in value &&
    typeof item === 'string' &&
    item.length > MIN_MEDIA_LENGTH;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      key,
      isMedia(key, item) ? readEncoded(item, value.mimeType) : withoutMedia(item),
    ]),
  );
}

/** The text of a content block or a resource. */
function readBlock(block: Json): string {
  if (!isJsonObject(block)) return flattenText(block);
  const { type, mimeType, data, blob, resource = null, annotations, ...rest } = block;
  return flattenText([rest, readEncoded(data, mimeType), readEncoded(blob, mimeType), readBlock(resource)]);
}

const isTextBlock = (block: Json): block is JsonObject & { text: string } =>
  isJsonObject(block) && typeof block.text === 'string';

/** As a sandbox's result: the structured content, or else the text, parsed if it is JSON. */
function readBlocks(blocks: Json[], structured: Json | undefined, rest: Json): Reading {
  const texts = blocks.filter(isTextBlock).map(({ text }) => text);
  const parsed = texts.map(parseIfJson);
  // Some servers send a list as one block for each item.
  const isJoined = structured === undefined && parsed.length > 1 && !parsed.every(isJsonObject);
  const result = structured ?? (isJoined ? texts.join('\n') : parsed.length > 1 ? parsed : (parsed[0] ?? null));
  const isInResult = (text: string, at: number): boolean =>
    isJoined ||
    (structured === undefined
      ? saysNoMoreThan(text, parsed[at] ?? null)
      : text === flattenText(structured) || saysNoMoreThan(text, structured));
  const others = blocks.map((block) => readBlock(isTextBlock(block) ? { ...block, text: null } : block));
  assertNestingWithinLimit('A result', result);
  const otherText = flattenText([texts.filter((text, at) => !isInResult(text, at)), others, rest]);
  return { result: withoutMedia(result), ...(otherText && { otherText }) };
}

function readResult({ content, contents, messages, structuredContent, isError, ...rest }: JsonObject): Reading {
  const said = toList(messages).flatMap((message) => (isJsonObject(message) ? toList(message.content) : message));
  return readBlocks([...toList(content), ...toList(contents), ...said], structuredContent ?? undefined, rest);
}

/** A value that is nested too deeply for the rules is given to them as text. */
function readSafely(value: JsonObject, read: (value: JsonObject) => Reading): Reading {
  try {
    assertNestingWithinLimit('A result', value);
    return read(value);
  } catch {
    const texts: string[] = [];
    for (const pending: Json[] = [value]; pending.length > 0; ) {
      const next = pending.pop() ?? null;
      if (typeof next !== 'object') texts.push(String(next));
      else for (const each of Object.values(next ?? {})) pending.push(each);
    }
    return { result: null, otherText: texts.reverse().join('\n') };
  }
}

export const describeNoAnswer = ({ failure, mayHaveRun }: { failure: string; mayHaveRun: boolean }): string =>
  mayHaveRun
    ? `No result came, because ${failure}. The call may have been carried out, so check before you repeat it.`
    : `Nothing was done, because ${failure}.`;

/** What a policy and a transcript keep of a server's answer to a call, or to a read of a resource or a prompt. */
export function toCallOutcome(answer: UpstreamAnswer): CallOutcome {
  if ('result' in answer) return { ok: !answer.result.isError, ...readSafely(answer.result, readResult) };
  if ('error' in answer) {
    const { code, message, data } = answer.error;
    const error = { code, message, ...(data !== undefined && { data: data as Json }) };
    return { ok: false, ...readSafely({ error }, (result) => ({ result })) };
  }
  const result = { error: { code: 'no_answer', message: describeNoAnswer(answer) } };
  return { ok: false, result, ...(answer.mayHaveRun ? { isUncertain: true } : { isRefused: true }) };
}
