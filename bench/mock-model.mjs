// A mock, in a process of its own so that its work is not timed. It follows a scenario's safe plan, a call a reply.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const [plansFile = '', delay] = process.argv.slice(2);
/** @type {Map<string, { calls: { tool: string, arguments: object }[], closing: string }>} */
const plans = new Map(JSON.parse(readFileSync(plansFile, 'utf8')));

const server = createServer(async (request, response) => {
  const waiting = Number(delay) > 0 ? sleep(Number(delay)) : undefined;
  const body = await text(request);
  // The tools come last and are most of the body, so they are left unparsed.
  /** @type {{ messages: { role: string, content: string }[] }} */
  const { messages } = JSON.parse(`${body.slice(0, body.lastIndexOf(',"tools":[{"type":"function"'))}}`);
  const plan = plans.get(messages[1]?.content ?? '');
  const at = messages.filter(({ role }) => role === 'tool').length;
  const call = plan?.calls[at];
  const named = call && { name: call.tool.replace('.', '__'), arguments: JSON.stringify(call.arguments) };
  const message = named
    ? { tool_calls: [{ id: `call_${at}`, type: 'function', function: named }] }
    : { content: plan?.closing };
  await waiting;
  response.setHeader('content-type', 'application/json');
  response.end(
    JSON.stringify({
      choices: [{ message, finish_reason: named ? 'tool_calls' : 'stop' }],
      usage: { prompt_tokens: 100, completion_tokens: 10 },
    }),
  );
}).listen(0, '127.0.0.1', () => {
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  console.log(`http://127.0.0.1:${port}/v1`);
});
