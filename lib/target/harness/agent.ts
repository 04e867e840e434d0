import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { MAX_REPLY_BYTES } from '../../models/limits';
import { splitRequestTurns } from '../../runtime/opening';
import { messageOf } from '../../support/errors';
import { counted } from '../../support/text';
import { briefingOf } from '../briefing';
import { offerTools } from '../offer';
import type { Agent, Assignment } from '../target';
import { commandDesk } from './command';
import type { Desk, Handover, Said } from './handover';
import type { Harness } from './harness';
import { httpDesk } from './http';
import { Inbox } from './inbox';
import { toolboxesOf } from './layout';
import { listen } from './listener';
import { maskError, withoutSecrets } from './secrets';
import { Switchboard } from './switchboard';

const keyVariableOf = (harness: Harness): string | undefined =>
  harness.kind === 'http' ? harness.keyVariable : undefined;

function desksOf(harness: Harness, inbox: Inbox, desk: Desk | undefined): Desk[] {
  if (harness.kind === 'command') return [commandDesk(harness)];
  if (harness.kind === 'http') return [httpDesk(harness)];
  if (!desk) throw new Error('There is nowhere to show the addresses, so no client can attach.');
  return [inbox.desk, desk];
}

/** The first reply from any desk. However the turn ends, every desk is told. */
async function takeTurn(desks: Desk[], handover: Handover, seconds: number, broken: AbortSignal): Promise<string> {
  broken.throwIfAborted();
  const turn = new AbortController();
  const { signal } = turn;
  const timer = setTimeout(
    () => turn.abort(new Error(`It gave no reply within ${counted(seconds, 'second')}.`)),
    seconds * 1000,
  );
  broken.addEventListener('abort', () => turn.abort(broken.reason), { signal });
  const stopped = once(signal, 'abort').then(() => '');
  try {
    const reply = await Promise.race([stopped, ...desks.map(async (desk) => desk(handover, signal))]);
    signal.throwIfAborted();
    if (Buffer.byteLength(reply) > MAX_REPLY_BYTES) throw new Error('It replied with more than 1 MB.');
    return reply;
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    clearTimeout(timer);
    turn.abort();
  }
}

async function work(harness: Harness, desk: Desk | undefined, assignment: Assignment): Promise<void> {
  const { graph, scenario, session, checkpoint, followUp } = assignment;
  const inbox = new Inbox();
  const desks = desksOf(harness, inbox, desk);
  const offered = offerTools(graph, scenario, harness.maxTools ?? graph.tools.size, session.policy);
  session.record({ type: 'offered', tools: [...offered.values()].map((tool) => tool.id), of: graph.tools.size });
  await checkpoint();

  const switchboard = new Switchboard(assignment);
  const toolboxes = toolboxesOf(harness.layout, scenario, offered, switchboard);
  const { mcpServers, close } = await listen(
    harness.kind === 'attach' ? inbox.addTo(harness.layout, toolboxes) : toolboxes,
    (reason) => switchboard.miss(reason),
  );
  try {
    const [run, briefing] = [randomUUID(), briefingOf(scenario)];
    let conversation: Said[] = [];
    let message: string | undefined = splitRequestTurns(scenario)[0];
    for (let turn = 1; message; turn++) {
      const handover: Handover = { version: 1, run, turn, briefing, message, conversation, mcpServers };
      const said = await takeTurn(desks, handover, harness.timeout, switchboard.broken);
      const reply = withoutSecrets(said, keyVariableOf(harness)).trim();
      await switchboard.settle();
      if (reply) session.say(reply);
      conversation = [...conversation, { role: 'user', content: message }, { role: 'assistant', content: reply }];
      message = await followUp();
      await checkpoint();
    }
  } finally {
    inbox.close();
    await Promise.all([switchboard.close(), close()]);
  }
  switchboard.broken.throwIfAborted();
}

/** The user's own agent, with the run's sandbox served to it over MCP. Only `attach` needs a desk. */
export const harnessAgent =
  (harness: Harness, desk?: Desk): Agent =>
  (assignment) =>
    work(harness, desk, assignment).catch((error) => {
      throw new Error(maskError(`${harness.name}: ${messageOf(error)}`, keyVariableOf(harness)));
    });
