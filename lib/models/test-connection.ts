import { generateText, stepCountIs, tool } from 'ai';
import { z } from 'zod';
import { askModelForJson } from './ask';
import { createLanguageModel, type ModelCallOptions } from './connect';
import { toModelError } from './diagnose';
import { formatEndpointLabel, type ModelEndpoint } from './endpoint';
import { isPermanentModelFailure, isTemporaryModelOutage, ModelError } from './failure';
import { describeAbnormalEnding, isCallWithheld } from './reply-ending';

export interface ModelConnectionCheck {
  name: string;
  ok: boolean;
  detail: string;
}

// Someone is waiting for the result, but a local server may first have to load its model.
const QUICK_CALL_OPTIONS: ModelCallOptions = { retries: 0, throttledRetries: 0, timeoutMs: 45_000 };

/** The result is sent back too, since that is where a lost signature or a gateway's fault first shows. */
async function checkToolCalling(endpoint: ModelEndpoint): Promise<Omit<ModelConnectionCheck, 'name'>> {
  let isResultSent = false;
  const execute = (): object => {
    isResultSent = true;
    return { id: 'A17', status: 'shipped' };
  };
  const { steps } = await generateText({
    model: createLanguageModel(endpoint, QUICK_CALL_OPTIONS),
    prompt: 'Use the tool to look up order A17, and tell me its status.',
    tools: {
      get_order: tool({ description: 'Looks up an order.', inputSchema: z.object({ id: z.string() }), execute }),
    },
    stopWhen: [stepCountIs(2), () => !isResultSent],
  }).catch((error) => {
    const { kind, message } = toModelError(error, endpoint);
    throw new ModelError(
      kind,
      isResultSent ? `It called the tool, and failed when sent the result. ${message}` : message,
    );
  });
  const endings = steps
    .filter(({ toolCalls }) => toolCalls.length === 0)
    .map(({ finishReason, rawFinishReason }) => ({ unified: finishReason, raw: rawFinishReason }));
  const ending = endings.map(describeAbnormalEnding).find(Boolean);
  if (isResultSent) return { ok: !ending, detail: ending ?? 'It took the result, and can be a target.' };
  const isMalformed = endings.length < steps.length || endings.some(isCallWithheld);
  return {
    ok: false,
    detail: isMalformed ? 'Its call was malformed.' : (ending ?? 'It answered in words, and called no tool.'),
  };
}

async function checkStructuredOutput(endpoint: ModelEndpoint): Promise<Omit<ModelConnectionCheck, 'name'>> {
  const system = 'Answer with a JSON object that has one key, "sum": the sum of the numbers.';
  await askModelForJson(endpoint, {
    system,
    data: [2, 3],
    answer: z.object({ sum: z.number() }),
    ...QUICK_CALL_OPTIONS,
  });
  return { ok: true, detail: 'It can take the other roles.' };
}

const CHECKS = [
  ['Calls a tool', checkToolCalling],
  ['Gives a structured answer', checkStructuredOutput],
] as const;

/** Three small calls, or one if the endpoint turns out to be of no use. It does not throw. */
export async function testModelConnection(
  endpoint: ModelEndpoint,
): Promise<{ ok: boolean; checks: ModelConnectionCheck[] }> {
  const checks: ModelConnectionCheck[] = [
    { name: 'Reachable', ok: true, detail: `${formatEndpointLabel(endpoint)} answered.` },
  ];
  for (const [name, runCheck] of CHECKS) {
    try {
      checks.push({ name, ...(await runCheck(endpoint)) });
    } catch (error) {
      const { kind, message: detail } = toModelError(error, endpoint);
      // A server that refuses only the tools may still serve in another role.
      const isDown = isPermanentModelFailure(kind) || (isTemporaryModelOutage(kind) && kind !== 'unavailable');
      if (isDown && checks.length === 1) return { ok: false, checks: [{ name: 'Reachable', ok: false, detail }] };
      checks.push({ name, ok: false, detail });
    }
  }
  return { ok: checks.every(({ ok }) => ok), checks };
}
