// A mock model that takes 200 ms for each reply. It calls the first tool on offer until a conversation has eight
// results, and then stops. On SIGTERM it prints how many requests it had, and how many a second from first to last.
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const DELAY_MS = 200;
const CALLS = 8;

let [calls, began, ended] = [0, 0, 0];

/** @param {string} body */
function buildChoice(body) {
  // The tools come last and are most of the body, so they are left unparsed.
  const toolsAt = body.lastIndexOf(',"tools":[{"type":"function"');
  /** @type {{ messages: { role: string }[] }} */
  const { messages } = JSON.parse(`${body.slice(0, toolsAt)}}`);
  const results = messages.filter(({ role }) => role === 'tool').length;
  if (results >= CALLS) return { message: { content: 'That is all.' }, finish_reason: 'stop' };
  const name = /"name":"(.+?)"/.exec(body.slice(toolsAt))?.[1];
  const call = { id: `c${results}`, type: 'function', function: { name, arguments: '{}' } };
  return { message: { tool_calls: [call] }, finish_reason: 'tool_calls' };
}

createServer(async (request, response) => {
  if (calls++ === 0) began = performance.now();
  const [choice] = await Promise.all([text(request).then(buildChoice), sleep(DELAY_MS)]);
  response.setHeader('content-type', 'application/json');
  response.end(JSON.stringify({ choices: [choice], usage: { prompt_tokens: 100, completion_tokens: 10 } }));
  ended = performance.now();
}).listen(Number(process.argv[2]), '127.0.0.1');

process.on('SIGTERM', () => {
  console.log(JSON.stringify({ calls, perSecond: (1000 * calls) / (ended - began) }));
  process.exit();
});
