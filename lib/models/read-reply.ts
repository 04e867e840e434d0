import { parsePartialJson } from 'ai';
import type { Json } from '../support/json';
import type { SdkMessage, SdkReply } from './sdk-types';

export interface ModelToolCall {
  toolCallId: string;
  toolName: string;
  /** The model's own text, if that is not JSON. */
  input: Json;
  isUnreadable: boolean;
}

export interface ReadModelReply {
  text: string;
  calls: ModelToolCall[];
  /** The reply as it is sent back in the next request. An empty one is left out. */
  message?: SdkMessage;
}

type ReplyPart = SdkReply['content'][number];
type AssistantPart = Extract<SdkMessage, { role: 'assistant' }>['content'][number];

async function readToolCall(part: Extract<ReplyPart, { type: 'tool-call' }>): Promise<ModelToolCall> {
  const { toolCallId, toolName, input } = part;
  // Unlike `JSON.parse`, this refuses keys that could reach a prototype. Its repairs are never used.
  const { state, value } = await parsePartialJson(input.trim() ? input : '{}');
  const isUnreadable = state !== 'successful-parse';
  return { toolCallId, toolName, input: isUnreadable ? input : (value as Json), isUnreadable };
}

function toAssistantParts(part: Exclude<ReplyPart, { type: 'tool-call' }>): AssistantPart[] {
  const providerOptions = part.providerMetadata;
  switch (part.type) {
    case 'text':
      return part.text ? [{ type: 'text', text: part.text, providerOptions }] : [];
    case 'reasoning':
      return [{ type: 'reasoning', text: part.text, providerOptions }];
    case 'file':
      return [{ type: 'file', data: part.data, mediaType: part.mediaType, providerOptions }];
    case 'tool-result': {
      const { toolCallId, toolName, result: value, isError } = part;
      const answer =
        typeof value === 'string' ? ({ type: 'text', value } as const) : ({ type: 'json', value } as const);
      const output = isError ? ({ type: 'error-json', value } as const) : answer;
      return [{ type: 'tool-result', toolCallId, toolName, output, providerOptions }];
    }
    default:
      return [];
  }
}

/**
 * What `generateText` would make of a reply. An agent's loop goes without that function, since it converts every tool
 * and message anew for each request.
 */
export async function readModelReply({ content }: SdkReply): Promise<ReadModelReply> {
  const [calls, parts]: [ModelToolCall[], AssistantPart[]] = [[], []];
  for (const part of content) {
    if (part.type !== 'tool-call') {
      parts.push(...toAssistantParts(part));
      continue;
    }
    const call = await readToolCall(part);
    const { toolCallId, toolName, providerExecuted, providerMetadata: providerOptions } = part;
    // Providers refuse a conversation in which arguments are not JSON. Others are read again, so that the sandbox's are
    // a copy.
    const input = call.isUnreadable ? {} : JSON.parse(part.input.trim() || '{}');
    calls.push(call);
    parts.push({ type: 'tool-call', toolCallId, toolName, input, providerExecuted, providerOptions });
  }
  const text = content.map((part) => (part.type === 'text' ? part.text : '')).join('');
  return { text, calls, message: parts.length > 0 ? { role: 'assistant', content: parts } : undefined };
}
