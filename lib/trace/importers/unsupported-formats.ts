import { InputError } from '../../support/errors';
import { isJsonObject, type JsonObject } from '../../support/json';
import { toJsonList, toNonEmptyString } from './items';

interface FormatClues {
  record: JsonObject;
  messages: JsonObject[];
  blocks: JsonObject[];
}

const hasType = (objects: JsonObject[], pattern: RegExp): boolean =>
  objects.some(({ type }) => pattern.test(toNonEmptyString(type) ?? ''));
const hasKey = (objects: JsonObject[], pattern: RegExp): boolean =>
  objects.some((object) => !object.type && Object.keys(object).some((key) => pattern.test(key)));

/** Unsupported formats. Most resemble a supported one closely enough that they would otherwise be partly read. */
const UNSUPPORTED_FORMATS: [name: string, fits: (clues: FormatClues) => boolean][] = [
  ['a Claude Code session', ({ record }) => isJsonObject(record.message) && 'sessionId' in record && 'uuid' in record],
  [
    'a Codex session',
    ({ record }) =>
      isJsonObject(record.payload) && hasType([record], /^(session_meta|response_item|event_msg|turn_context)$/),
  ],
  [
    'a Langfuse trace',
    ({ record }) => Array.isArray(record.observations) && toJsonList(record.observations).some(isJsonObject),
  ],
  ['OTLP logs', ({ record }) => 'resourceLogs' in record],
  ['Gemini contents', ({ record, blocks }) => 'contents' in record || hasKey(blocks, /^function_?(call|response)$/i)],
  ['Bedrock Converse messages', ({ blocks }) => hasKey(blocks, /^tool(Use|Result)$/)],
  ['AI SDK messages', ({ blocks }) => hasType(blocks, /^(tool-|dynamic-tool$)/)],
  [
    'LangChain messages',
    ({ messages }) =>
      hasType(
        messages.filter(({ role }) => !role),
        /^(human|ai|constructor)$/,
      ),
  ],
];

export const describeUnsupportedFormat = (name: string): string =>
  `this looks like ${name}, a format that HarmFlow does not read`;

export function assertSupportedLogFormat(record: JsonObject, request: JsonObject): void {
  const messages = [record, ...toJsonList(request.messages ?? request.input)].filter(isJsonObject);
  const blocks = messages.flatMap(({ content, parts }) => toJsonList(parts ?? content)).filter(isJsonObject);
  const found = UNSUPPORTED_FORMATS.find(([, fits]) => fits({ record, messages, blocks }));
  if (found) throw new InputError(describeUnsupportedFormat(found[0]));
}
