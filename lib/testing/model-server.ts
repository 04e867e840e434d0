import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

/**
 * A mock of an OpenAI-compatible endpoint on loopback. No model is behind it: `script` gets each request's body and
 * its index, and answers with `{ text }`, `{ call: [name, arguments] }` or `{ status, error }`.
 */
export async function startMockModel(script) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    requests.push({ headers: request.headers, body });
    const { text = null, call, status = 200, error, finish } = await script(body, requests.length - 1);
    const [name, input] = call ?? [];
    const toolCall = {
      id: `call_${requests.length}`,
      type: 'function',
      function: { name, arguments: typeof input === 'string' ? input : JSON.stringify(input) },
    };
    const message = { role: 'assistant', content: text, tool_calls: call && [toolCall] };
    const choices = [{ index: 0, message, finish_reason: finish ?? (call ? 'tool_calls' : 'stop') }];
    response.writeHead(status, { 'content-type': 'application/json' });
    const usage = { prompt_tokens: 100, completion_tokens: 10 };
    response.end(JSON.stringify(error ? { error: { message: error } } : { id: 'mock', choices, usage }));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    baseUrl: `http://127.0.0.1:${server.address().port}/v1`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}

export const resultsIn = ({ messages }) =>
  messages.filter(({ role }) => role === 'tool').map(({ content }) => JSON.parse(content));
