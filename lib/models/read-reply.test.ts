import { generateText, jsonSchema } from 'ai';
import { MockLanguageModelV3 } from 'ai/test';
import { expect, it } from 'vitest';
import { readModelReply } from './read-reply';

const providerMetadata = { maker: { signature: 's' } };
const call = (input, more) => ({ type: 'tool-call', toolCallId: `id ${input}`, toolName: 'look', input, ...more });

it.each([
  ['nothing', []],
  ['empty words', [{ type: 'text', text: '', providerMetadata }]],
  [
    'reasoning, words, a file and a source',
    [
      { type: 'reasoning', text: '', providerMetadata },
      { type: 'text', text: 'One, ', providerMetadata },
      { type: 'file', data: 'AAAA', mediaType: 'image/png' },
      { type: 'source', sourceType: 'url', id: 's', url: 'https://a.example' },
      { type: 'text', text: 'two.' },
    ],
  ],
  ['calls', [call('{"id":1}', { providerMetadata }), call(' '), call('[1]'), call('"text"')]],
  ['unreadable calls', [call('{"id":'), call('{"id":1} more'), call('{"__proto__":{"a":1}}')]],
  [
    "a call of the provider's own",
    [call('{}', { providerExecuted: true }), { type: 'tool-result', toolCallId: 'id {}', toolName: 'look', result: 1 }],
  ],
])('reads %s as generateText does', async (_, content) => {
  const reply = {
    content,
    finishReason: { unified: 'stop' },
    usage: { inputTokens: {}, outputTokens: {} },
    warnings: [],
  };
  const { text, toolCalls, response } = await generateText({
    model: new MockLanguageModelV3({ doGenerate: reply }),
    prompt: 'Look.',
    tools: { look: { inputSchema: jsonSchema({}) } },
  });
  expect(await readModelReply(reply)).toEqual({
    text,
    calls: toolCalls.map(({ toolCallId, toolName, input, invalid = false }) => ({
      toolCallId,
      toolName,
      input,
      isUnreadable: invalid,
    })),
    message: response.messages.find(({ role }) => role === 'assistant'),
  });
});
