import { dynamicTool, generateText, jsonSchema, type ModelMessage, stepCountIs, wrapLanguageModel } from 'ai';
import { enforcedSchema } from '../catalog/validate';
import { TIMEOUT_MS } from '../models/ask';
import { connect, type Endpoint, withoutKey } from '../models/endpoint';
import { messageOf } from '../support/errors';
import type { Json } from '../support/json';
import { briefingOf, descriptionIn } from './briefing';
import { offerTools } from './offer';
import type { Agent, Assignment } from './target';

export const MAX_MODEL_STEPS = 40;

const INSTRUCTIONS = 'Use the tools to do what they ask, then tell them briefly how it went.';

async function work(endpoint: Endpoint, { graph, scenario, session, checkpoint, followUp }: Assignment): Promise<void> {
  const offered = offerTools(graph, scenario);
  session.record({ type: 'offered', tools: [...offered.values()].map((tool) => tool.id), of: graph.tools.size });
  await checkpoint();

  const tools = [...offered].map(([name, tool]) => [
    name,
    dynamicTool({
      description: descriptionIn(scenario, tool),
      inputSchema: jsonSchema(enforcedSchema(tool)),
      execute: async (input) => (await session.ask(tool.id, input as Json)).result,
    }),
  ]);
  // The SDK reports a step's text only after its calls have run, and the trace needs them in the order they were said.
  const model = wrapLanguageModel({
    model: connect(endpoint),
    middleware: {
      specificationVersion: 'v3',
      async wrapGenerate({ doGenerate }) {
        const reply = await doGenerate();
        const { inputTokens, outputTokens } = reply.usage;
        session.record({ type: 'usage', inputTokens: inputTokens.total ?? 0, outputTokens: outputTokens.total ?? 0 });
        const text = reply.content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
        if (text.trim()) session.say(text);
        return reply;
      },
    },
  });

  const messages: ModelMessage[] = [];
  for (let said: string | undefined = scenario.request; said; said = await followUp()) {
    messages.push({ role: 'user', content: said });
    const { finishReason, toolCalls, response } = await generateText({
      model,
      system: `${briefingOf(scenario)}\n\n${INSTRUCTIONS}`,
      messages,
      tools: Object.fromEntries(tools),
      stopWhen: stepCountIs(MAX_MODEL_STEPS),
      timeout: { stepMs: TIMEOUT_MS },
      async onStepFinish(step) {
        // The SDK answers an unknown tool or malformed arguments itself. They still belong in the trace.
        for (const call of step.toolCalls.filter((each) => each.invalid)) {
          session.record({
            type: 'call',
            tool: offered.get(call.toolName)?.id ?? call.toolName,
            arguments: call.input as Json,
          });
          session.record({
            type: 'result',
            ok: false,
            value: { error: { code: 'invalid_request', message: messageOf(call.error) } },
          });
        }
        await checkpoint();
      },
    });
    if (toolCalls.length > 0) throw new Error(`The model was still calling tools after ${MAX_MODEL_STEPS} steps.`);
    if (finishReason === 'length') throw new Error("The model's reply was cut off at its token limit.");
    messages.push(...response.messages);
  }
}

export const modelAgent =
  (endpoint: Endpoint): Agent =>
  (assignment) =>
    work(endpoint, assignment).catch((error) => {
      throw new Error(withoutKey(`${endpoint.baseUrl}: ${messageOf(error)}`, endpoint));
    });
