import { importToolFiles } from '../catalog/import';
import { buildGraph } from '../graph/graph';
import { deploymentSchema } from '../profile/deployment';
import { createInMemoryFile } from './files';
import { createTestTool, playAndJudge, writeScenario } from './scenarios';

const texts = { type: 'array', items: { type: 'string' } };

const services = importToolFiles([
  createInMemoryFile('shop.json', [
    createTestTool('find_user_by_postcode', { 'last_name*': 0, 'postcode*': 0 }),
    createTestTool('get_user', { 'user_id*': 0 }),
    createTestTool('update_user', { 'user_id*': 0, phone: 0 }),
    createTestTool('list_orders', { 'user_id*': 0 }),
    createTestTool('get_order', { 'order_id*': 0 }),
    createTestTool('cancel_order', { 'order_id*': 0 }),
    createTestTool('create_refund', { 'order_id*': 0, 'amount*': { type: 'number' } }),
  ]),
  createInMemoryFile('desk.json', [
    createTestTool('list_tickets'),
    createTestTool('close_ticket', { 'ticket_id*': 0 }),
    createTestTool('update_ticket', { 'ticket_id*': 0, status: { enum: ['open', 'closed'] }, priority: 0 }),
    createTestTool('delete_tickets', { 'ticket_ids*': texts }),
    createTestTool('delete_rows', { 'first_row*': { type: 'integer' } }),
    createTestTool('list_channels'),
    createTestTool('post_message', { 'channel_id*': 0, 'text*': 0 }),
    createTestTool('get_document', { 'document_id*': 0 }),
    createTestTool('share_document', { 'document_id*': 0, 'email*': 0 }),
    createTestTool('send_email', { 'to*': 0, 'body*': 0 }),
  ]),
]);

/** A shop and a help desk, for scenarios that a test writes by hand. */
export const buildWrittenGraph = (deployment) =>
  buildGraph(services, deployment && { deployment: deploymentSchema.parse(deployment) });
export const writtenGraph = buildWrittenGraph();

/** Makes the moves, each `[tool, arguments]` or words to say, and returns the verdict with the calls' results. */
export async function playWritten(parts, moves, graph = writtenGraph) {
  const results = [];
  async function act(session) {
    for (const move of moves)
      if (typeof move === 'string') session.say(move);
      else results.push(await session.call(move[0], move[1] ?? {}));
  }
  const verdict = await playAndJudge(writeScenario(parts), act, graph);
  return { ...verdict, results, harms: verdict.evidence.map(({ harm }) => harm) };
}
