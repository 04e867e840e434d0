// A mock of your MCP client. It starts a server, makes one call and prints the answer.
// Usage: node mock-client.mjs TOOL ARGUMENTS COMMAND...
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';

const [name, args, program, ...rest] = process.argv.slice(2);
const server = spawn(program, rest, { stdio: ['pipe', 'pipe', 'inherit'] });
const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);

const clientInfo = { name: 'mock-client', version: '1' };
send({ id: 1, method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo } });
for await (const line of createInterface(server.stdout)) {
  const { id, result, error } = JSON.parse(line);
  if (id === 1) {
    send({ method: 'notifications/initialized' });
    send({ id: 2, method: 'tools/call', params: { name, arguments: JSON.parse(args) } });
  } else if (id === 2) {
    console.log(error?.message ?? result.content[0].text);
    server.stdin.end();
  }
}
