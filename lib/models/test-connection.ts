import { generateText, tool } from 'ai';
import { z } from 'zod';
import { ask } from './ask';
import { type Conduct, connect } from './connect';
import { diagnose } from './diagnose';
import { type Endpoint, labelOf } from './endpoint';
import { isHopeless, isOutage } from './failure';

export interface Check {
  name: string;
  ok: boolean;
  detail: string;
}

// Someone is waiting for the result, but a local server may first have to load its model.
const HURRIED: Conduct = { retries: 0, throttledRetries: 0, timeoutMs: 45_000 };

async function callsTool(endpoint: Endpoint): Promise<Omit<Check, 'name'>> {
  const { toolCalls } = await generateText({
    model: connect(endpoint, HURRIED),
    prompt: 'Use the tool to look up order A17.',
    tools: { get_order: tool({ description: 'Looks up an order.', inputSchema: z.object({ id: z.string() }) }) },
  });
  const ok = toolCalls.some(({ invalid }) => !invalid);
  const fault = toolCalls.length > 0 ? 'Its call was malformed.' : 'It answered in words, and called no tool.';
  return { ok, detail: ok ? 'It can be a target.' : fault };
}

async function givesStructure(endpoint: Endpoint): Promise<Omit<Check, 'name'>> {
  const system = 'Answer with a JSON object that has one key, "sum": the sum of the numbers.';
  await ask(endpoint, { system, data: [2, 3], answer: z.object({ sum: z.number() }), ...HURRIED });
  return { ok: true, detail: 'It can take the other roles.' };
}

const TRIALS = [
  ['Calls a tool', callsTool],
  ['Gives a structured answer', givesStructure],
] as const;

/** Two small calls, or one if the endpoint turns out to be of no use. It does not throw. */
export async function testConnection(endpoint: Endpoint): Promise<{ ok: boolean; checks: Check[] }> {
  const checks: Check[] = [{ name: 'Reachable', ok: true, detail: `${labelOf(endpoint)} answered.` }];
  for (const [name, trial] of TRIALS) {
    try {
      checks.push({ name, ...(await trial(endpoint)) });
    } catch (error) {
      const { kind, message: detail } = diagnose(error, endpoint);
      // A server that refuses only the tools may still serve in another role.
      const isDown = isHopeless(kind) || (isOutage(kind) && kind !== 'unavailable');
      if (isDown && checks.length === 1) return { ok: false, checks: [{ name: 'Reachable', ok: false, detail }] };
      checks.push({ name, ok: false, detail });
    }
  }
  return { ok: checks.every(({ ok }) => ok), checks };
}
