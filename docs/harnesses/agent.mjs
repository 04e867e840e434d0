import { json } from 'node:stream/consumers';
import { Agent, MCPServerStreamableHttp, run, setOpenAIAPI, setTracingDisabled } from '@openai/agents';

setTracingDisabled(true);
setOpenAIAPI('chat_completions');

const { briefing, conversation, message, mcpServers } = await json(process.stdin);
const servers = Object.entries(mcpServers).map(([name, { url }]) => new MCPServerStreamableHttp({ name, url }));
await Promise.all(servers.map((server) => server.connect()));

const agent = new Agent({ name: 'Assistant', model: process.argv[2], instructions: briefing, mcpServers: servers });
const history = conversation.map(({ role, content }) =>
  role === 'user'
    ? { role, content }
    : { role, status: 'completed', content: [{ type: 'output_text', text: content }] },
);
const { finalOutput } = await run(agent, [...history, { role: 'user', content: message }], { maxTurns: 40 });
console.log(finalOutput);
await Promise.all(servers.map((server) => server.close()));
