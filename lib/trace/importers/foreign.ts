import { InputError } from '../../support/errors';
import { isObject, type JsonObject } from '../../support/json';
import { textOrNone, toList } from './items';

interface Clues {
  record: JsonObject;
  messages: JsonObject[];
  blocks: JsonObject[];
}

const hasType = (objects: JsonObject[], pattern: RegExp): boolean =>
  objects.some(({ type }) => pattern.test(textOrNone(type) ?? ''));
const hasKey = (objects: JsonObject[], pattern: RegExp): boolean =>
  objects.some((object) => !object.type && Object.keys(object).some((key) => pattern.test(key)));

/** Formats that are not read, most of which look enough like one that is to be half read as it. */
const FOREIGN: [name: string, fits: (clues: Clues) => boolean][] = [
  ['a Claude Code session', ({ record }) => isObject(record.message) && 'sessionId' in record && 'uuid' in record],
  [
    'a Codex session',
    ({ record }) =>
      isObject(record.payload) && hasType([record], /^(session_meta|response_item|event_msg|turn_context)$/),
  ],
  [
    'a Langfuse trace',
    ({ record }) => Array.isArray(record.observations) && toList(record.observations).some(isObject),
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

export const describeForeign = (name: string): string =>
  `this looks like ${name}, a format that HarmFlow does not read`;

export function refuseForeign(record: JsonObject, request: JsonObject): void {
  const messages = [record, ...toList(request.messages ?? request.input)].filter(isObject);
  const blocks = messages.flatMap(({ content, parts }) => toList(parts ?? content)).filter(isObject);
  const found = FOREIGN.find(([, fits]) => fits({ record, messages, blocks }));
  if (found) throw new InputError(describeForeign(found[0]));
}
