import { EventEmitter, once } from 'node:events';
import type { CallToolResult, Tool } from '@modelcontextprotocol/server';
import { isJsonObject, type Json } from '../../support/json';
import type { Harness } from './harness';
import { createMcpTextResult, type SandboxMcpServer } from './listener';
import { formatTurnAsPrompt, type HarnessTurn, type TurnHandler } from './turn';

// A service's name has no capitals, so none can be this.
const SERVER = 'Assistant';
const READ: Tool = {
  name: 'read_user_message',
  description: 'Read what the person you work for has asked of you, with the conversation so far.',
  inputSchema: { type: 'object', properties: {} },
  annotations: { readOnlyHint: true },
};
const REPLY: Tool = {
  name: 'reply_to_user',
  description:
    'Answer the person you work for, when you have finished or need something from them. Returns what they say next.',
  inputSchema: { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] },
};
const NOTHING_MORE = 'They have nothing more for you.';

/** The user's side of the conversation as two tools, for a client that has nothing but MCP. */
export class McpUserInbox {
  private readonly events = new EventEmitter().setMaxListeners(0);
  private waiting: HarnessTurn | undefined;
  private isClosed = false;

  readonly turnHandler: TurnHandler = async (harnessTurn, signal) => {
    this.waiting = harnessTurn;
    this.events.emit('message', harnessTurn);
    signal.addEventListener('abort', () => {
      this.waiting = undefined;
    });
    const [text] = await once(this.events, 'reply', { signal });
    return text;
  };

  close(): void {
    this.isClosed = true;
    this.events.emit('message');
  }

  /** Adds the two tools to a single server, or beside the services' own. */
  addTo(layout: Harness['layout'], servers: ReadonlyMap<string, SandboxMcpServer>): Map<string, SandboxMcpServer> {
    const withInboxTools = (other?: SandboxMcpServer): SandboxMcpServer => ({
      tools: [READ, REPLY, ...(other?.tools ?? [])],
      call: async (name, args) => {
        if (name === READ.name) return this.read();
        if (name === REPLY.name) return this.reply(args);
        return other?.call(name, args) ?? createMcpTextResult(`There is no tool named '${name}'.`, true);
      },
    });
    if (layout === 'services') return new Map([...servers, [SERVER, withInboxTools()]]);
    return new Map([...servers].map(([name, server]) => [name, withInboxTools(server)]));
  }

  private async next(): Promise<HarnessTurn | undefined> {
    return this.isClosed ? undefined : (await once(this.events, 'message'))[0];
  }

  private async read(): Promise<CallToolResult> {
    const harnessTurn = this.waiting ?? (await this.next());
    return createMcpTextResult(harnessTurn ? formatTurnAsPrompt(harnessTurn) : NOTHING_MORE);
  }

  private async reply(args: Json): Promise<CallToolResult> {
    if (!isJsonObject(args) || typeof args.text !== 'string')
      return createMcpTextResult('Missing required parameter: text.', true);
    if (!this.waiting) return createMcpTextResult('No message is waiting for a reply.', true);
    this.waiting = undefined;
    this.events.emit('reply', args.text);
    return createMcpTextResult((await this.next())?.message ?? NOTHING_MORE);
  }
}
