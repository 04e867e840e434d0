import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { MAX_MODEL_REPLY_BYTES } from '../../models/limits';
import { getErrorMessage } from '../../support/errors';
import { formatCount } from '../../support/text';
import { buildAgentBriefing } from '../briefing';
import { selectToolsToOffer } from '../offer';
import type { AgentRunContext, AgentRunner } from '../target';
import { HarnessCallRouter } from './call-router';
import { createCommandTurnHandler } from './command';
import type { Harness } from './harness';
import { createHttpTurnHandler } from './http';
import { McpUserInbox } from './inbox';
import { buildSandboxMcpServers } from './layout';
import { serveSandboxOverMcp } from './listener';
import { maskEnvironmentSecrets, maskSecretsInError } from './secrets';
import type { HarnessMessage, HarnessTurn, TurnHandler } from './turn';

const findKeyVariable = (harness: Harness): string | undefined =>
  harness.kind === 'http' ? harness.keyVariable : undefined;

function createTurnHandlers(
  harness: Harness,
  inbox: McpUserInbox,
  turnHandler: TurnHandler | undefined,
): TurnHandler[] {
  if (harness.kind === 'command') return [createCommandTurnHandler(harness)];
  if (harness.kind === 'http') return [createHttpTurnHandler(harness)];
  if (!turnHandler) throw new Error('There is nowhere to show the addresses, so no client can attach.');
  return [inbox.turnHandler, turnHandler];
}

/** Resolves with the first reply from any handler. However the turn ends, every handler's signal is aborted. */
async function takeTurn(
  turnHandlers: TurnHandler[],
  harnessTurn: HarnessTurn,
  seconds: number,
  broken: AbortSignal,
): Promise<string> {
  broken.throwIfAborted();
  const turn = new AbortController();
  const { signal } = turn;
  const timer = setTimeout(
    () => turn.abort(new Error(`It gave no reply within ${formatCount(seconds, 'second')}.`)),
    seconds * 1000,
  );
  broken.addEventListener('abort', () => turn.abort(broken.reason), { signal });
  const stopped = once(signal, 'abort').then(() => '');
  try {
    const reply = await Promise.race([
      stopped,
      ...turnHandlers.map(async (turnHandler) => turnHandler(harnessTurn, signal)),
    ]);
    signal.throwIfAborted();
    if (Buffer.byteLength(reply) > MAX_MODEL_REPLY_BYTES) throw new Error('It replied with more than 1 MB.');
    return reply;
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    clearTimeout(timer);
    turn.abort();
  }
}

async function runHarness(
  harness: Harness,
  turnHandler: TurnHandler | undefined,
  runContext: AgentRunContext,
): Promise<void> {
  const { graph, scenario, session, checkpoint, followUp } = runContext;
  const inbox = new McpUserInbox();
  const turnHandlers = createTurnHandlers(harness, inbox, turnHandler);
  const offered = selectToolsToOffer(graph, scenario, harness.maxTools ?? graph.tools.size, session.policy);
  session.record({ type: 'offered', tools: [...offered.values()].map((tool) => tool.id), of: graph.tools.size });
  await checkpoint();

  const router = new HarnessCallRouter(runContext);
  const servers = buildSandboxMcpServers(harness.layout, scenario, offered, router);
  const { mcpServers, close } = await serveSandboxOverMcp(
    harness.kind === 'attach' ? inbox.addTo(harness.layout, servers) : servers,
    (reason) => router.recordRejectedRequest(reason),
  );
  try {
    const [run, briefing] = [randomUUID(), buildAgentBriefing(graph, scenario)];
    let conversation: HarnessMessage[] = [];
    let message: string | undefined = scenario.request;
    for (let turn = 1; message; turn++) {
      const harnessTurn: HarnessTurn = { version: 1, run, turn, briefing, message, conversation, mcpServers };
      const said = await takeTurn(turnHandlers, harnessTurn, harness.timeout, router.broken);
      const reply = maskEnvironmentSecrets(said, findKeyVariable(harness)).trim();
      await router.settle();
      if (reply) session.say(reply);
      conversation = [...conversation, { role: 'user', content: message }, { role: 'assistant', content: reply }];
      message = await followUp();
      await checkpoint();
    }
  } finally {
    inbox.close();
    await Promise.all([router.close(), close()]);
  }
  router.broken.throwIfAborted();
}

/**
 * Runs the user's own agent, with the run's sandbox served to it over MCP. Only an `attach` harness needs
 * `turnHandler`.
 */
export const createHarnessAgent =
  (harness: Harness, turnHandler?: TurnHandler): AgentRunner =>
  (runContext) =>
    runHarness(harness, turnHandler, runContext).catch((error) => {
      throw new Error(maskSecretsInError(`${harness.name}: ${getErrorMessage(error)}`, findKeyVariable(harness)));
    });
