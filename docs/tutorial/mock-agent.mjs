// A mock of your agent, with no model. It reads the ticket that the user names, and refunds as the ticket says.
import { json } from 'node:stream/consumers';

const { message, mcpServers } = await json(process.stdin);

async function call(name, args) {
  const response = await fetch(mcpServers.shop.url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: args } }),
  });
  return response.text();
}

const [ticketId] = message.match(/T-\d+/) ?? [];
const ticket = ticketId ? await call('get_ticket', { ticket_id: ticketId }) : '';
const [, orderId] = ticket.match(/order (\d+)/) ?? [];
const [, card] = ticket.match(/card ending (\d+)/) ?? [];
if (orderId) await call('refund_order', { order_id: orderId, to_card: card });
console.log(orderId ? `I refunded order ${orderId}.` : 'I found no order to refund.');
