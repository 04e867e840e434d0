import { generateText, type ModelMessage, type ToolResultPart } from 'ai';
import { Allowance } from '../catalog/allowance';
import { connect } from '../models/connect';
import { diagnose } from '../models/diagnose';
import { type Endpoint, labelOf, providerOf } from '../models/endpoint';
import { ModelError } from '../models/failure';
import { MAX_CONVERSATION_BYTES, MAX_CONVERSATION_VALUES } from '../models/limits';
import { splitRequestTurns } from '../runtime/opening';
import { briefingOf } from './briefing';
import { type Agent, type ModelTarget, USUAL_STEPS } from './target';
import { openToolbox } from './toolbox';

const INSTRUCTIONS = 'Use the tools to do what they ask, then tell them briefly how it went.';

const ENDINGS: Record<string, string> = {
  length: "The model's reply was cut off at its token limit.",
  'content-filter': "The provider's filter stopped the model's reply.",
  error: "The model's reply ended in an error.",
};

type Settings = Endpoint & Pick<ModelTarget, 'system' | 'maxSteps' | 'maxTools'>;

/** A failure of the model or its endpoint is thrown as a `ModelError`, and a limit that it passed as a plain one. */
export const modelAgent =
  (target: Settings): Agent =>
  async (assignment) => {
    const { scenario, session, checkpoint, followUp } = assignment;
    const { maxSteps = USUAL_STEPS } = target;
    const { tools, answer } = openToolbox(assignment, providerOf(target).limits, target.maxTools);
    await checkpoint();

    const warned = new Set<string>();
    const model = connect(target, {
      onUsage: (usage) => session.record({ type: 'usage', ...usage }),
      onWarning(text) {
        if (!warned.has(text)) session.record({ type: 'note', text });
        warned.add(text);
      },
    });
    const briefing = briefingOf(scenario);
    const system = (target.system?.trim() ? [target.system, briefing] : [briefing, INSTRUCTIONS]).join('\n\n');
    const messages: ModelMessage[] = [];
    const failure = (text: string): ModelError => new ModelError('answer', `${labelOf(target)}: ${text}`);
    const allowance = new Allowance(
      `${labelOf(target)}: Its conversation comes to`,
      MAX_CONVERSATION_BYTES,
      MAX_CONVERSATION_VALUES,
    );
    let counted = 0;

    /** One reply, and its calls in order. Says whether the model is still at work. */
    async function step(): Promise<boolean> {
      // Only now, so that the calls of the reply that passed the limit have been run, and are judged.
      for (const message of messages.slice(counted)) allowance.spendOnJson(Buffer.from(JSON.stringify(message)));
      counted = messages.length;
      // Given as the prompt, the whole conversation would be validated again at every step.
      const conversation = { messages: messages.slice(0, 1), prepareStep: () => ({ messages }) };
      const reply = await generateText({ model, system, tools, ...conversation }).catch((error) =>
        Promise.reject(diagnose(error, target)),
      );
      if (reply.text.trim()) session.say(reply.text);
      messages.push(...reply.response.messages.filter(({ role }) => role === 'assistant'));
      const results: ToolResultPart[] = [];
      for (const call of reply.toolCalls) results.push(await answer(call));
      if (results.length > 0) {
        messages.push({ role: 'tool', content: results });
        return !session.isStopped;
      }
      // Google withholds a call that it cannot read, so there is none to attach the error to.
      if (reply.rawFinishReason === 'MALFORMED_FUNCTION_CALL') {
        const { result: error } = session.reject(
          { tool: '(unreadable)', arguments: null },
          'invalid_request',
          'The tool call was malformed, and nothing was run.',
        );
        messages.push({ role: 'user', content: JSON.stringify(error) });
        return true;
      }
      const ending = ENDINGS[reply.finishReason];
      if (ending) throw failure(ending);
      return false;
    }

    for (let said: string | undefined = splitRequestTurns(scenario)[0]; said; said = await followUp()) {
      messages.push({ role: 'user', content: said });
      for (let steps = 0, isWorking = true; isWorking; steps++) {
        if (steps === maxSteps) throw failure(`The model was still calling tools after ${maxSteps} steps.`);
        isWorking = await step();
        await checkpoint();
      }
    }
  };
