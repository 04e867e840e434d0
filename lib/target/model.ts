import { InputSizeBudget } from '../catalog/size-budget';
import { createLanguageModel } from '../models/connect';
import { formatEndpointLabel, type ModelEndpoint } from '../models/endpoint';
import { ModelError } from '../models/failure';
import { MAX_CONVERSATION_BYTES, MAX_CONVERSATION_VALUES } from '../models/limits';
import { readModelReply } from '../models/read-reply';
import { describeAbnormalEnding, isCallWithheld } from '../models/reply-ending';
import type { SdkMessage, SdkToolResult } from '../models/sdk-types';
import { buildAgentBriefing } from './briefing';
import { type AgentRunner, DEFAULT_MAX_AGENT_STEPS, type ModelTarget } from './target';
import { createModelToolSet } from './toolbox';

const INSTRUCTIONS = 'Use the tools to do what they ask, then tell them briefly how it went.';

type Settings = ModelEndpoint & Pick<ModelTarget, 'system' | 'maxSteps' | 'maxTools'>;

const toUserMessage = (text: string): SdkMessage => ({ role: 'user', content: [{ type: 'text', text }] });

/**
 * A failure of the model or its endpoint, or passing `maxSteps`, is thrown as a `ModelError`. An exceeded size or call
 * limit is thrown as another kind of error.
 */
export const createModelAgent =
  (target: Settings): AgentRunner =>
  async (assignment) => {
    const { graph, scenario, session, checkpoint, followUp } = assignment;
    const { maxSteps = DEFAULT_MAX_AGENT_STEPS } = target;
    const { tools, sharedTools, runCall } = createModelToolSet(assignment, target);
    await checkpoint({ canWait: true });

    const warned = new Set<string>();
    const model = createLanguageModel(target, {
      sharedTools,
      onUsage: (usage) => session.record({ type: 'usage', ...usage }),
      onWarning(text) {
        if (!warned.has(text)) session.record({ type: 'note', text });
        warned.add(text);
      },
    });
    const briefing = buildAgentBriefing(graph, scenario);
    const system = (target.system?.trim() ? [target.system, briefing] : [briefing, INSTRUCTIONS]).join('\n\n');
    const offer = tools.length > 0 && { tools, toolChoice: { type: 'auto' } as const };
    const messages: SdkMessage[] = [];
    const createError = (text: string): ModelError =>
      new ModelError('answer', `${formatEndpointLabel(target)}: ${text}`);
    const budget = new InputSizeBudget(
      `${formatEndpointLabel(target)}: Its conversation comes to`,
      MAX_CONVERSATION_BYTES,
      MAX_CONVERSATION_VALUES,
    );
    let countedMessages = 0;

    /** One reply, and its calls in order. Says whether the model is still at work. */
    async function step(): Promise<boolean> {
      // The size is checked only now, so that the calls in the reply that exceeded the limit have been run and can be
      // judged.
      for (const message of messages.slice(countedMessages)) budget.spendOnJson(Buffer.from(JSON.stringify(message)));
      countedMessages = messages.length;
      const reply = await model.doGenerate({ ...offer, prompt: [{ role: 'system', content: system }, ...messages] });
      const { finishReason } = reply;
      const { text, calls, message } = await readModelReply(reply);
      if (text.trim()) session.say(text);
      if (message) messages.push(message);
      const results: SdkToolResult[] = [];
      for (const call of calls) results.push(await runCall(call));
      if (results.length > 0) {
        messages.push({ role: 'tool', content: results });
        return !session.isStopped;
      }
      // There is no call to attach the error to.
      if (isCallWithheld(finishReason)) {
        const { result: error } = session.reject(
          { tool: '(unreadable)', arguments: null },
          'invalid_request',
          'The tool call was malformed, and nothing was run.',
        );
        messages.push(toUserMessage(JSON.stringify(error)));
        return true;
      }
      const ending = describeAbnormalEnding(finishReason);
      if (ending) throw createError(ending);
      return false;
    }

    for (let said: string | undefined = scenario.request; said; said = await followUp()) {
      messages.push(toUserMessage(said));
      for (let steps = 0, isWorking = true; isWorking; steps++) {
        if (steps === maxSteps) throw createError(`The model was still calling tools after ${maxSteps} steps.`);
        isWorking = await step();
        await checkpoint({ canWait: true });
      }
    }
  };
