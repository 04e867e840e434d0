import { isDeepStrictEqual } from 'node:util';
import { isSpecType } from '@modelcontextprotocol/server';
import { uniqBy } from 'es-toolkit';
import { formatMcpServerLabel } from '../catalog/servers';
import type { Service } from '../catalog/tool';
import { chooseToolAlias } from '../catalog/tool-alias';
import { importToolList } from '../catalog/tool-list';
import type { Graph } from '../graph/graph';
import { CallQueue } from '../runtime/call-queue';
import { isInputError } from '../support/errors';
import { isJsonObject, type Json, type JsonObject } from '../support/json';
import { formatList } from '../support/text';
import type { PinsWithFallback } from './pins';
import type { ServedServer } from './served-server';

type ToolDefinition = JsonObject & { name: string };

export interface GatewayTool {
  id: string;
  /** The name that clients call it by. */
  alias: string;
  server: ServedServer;
  definition: ToolDefinition;
  /** It is new or changed, and no person has accepted it. */
  isWithheld: boolean;
  /** A client could read its definition. One that could not would reject the whole list. */
  isWellFormed: boolean;
}

export interface ToolTableOptions {
  pins: PinsWithFallback;
  isObserving?: boolean;
  buildGraph(services: Service[]): Graph;
  onChange(): void;
  onProblem(message: string): void;
}

/** A server's instructions reach the model as a description does, so they are pinned beside its tools, by this name. */
const INSTRUCTIONS_PIN = '(server instructions)';

const hasName = (each: Json): each is ToolDefinition => isJsonObject(each) && typeof each.name === 'string';

interface ServerState {
  tools: GatewayTool[];
  instructions?: { text: string; isWithheld: boolean };
  /** The last accepted definition of every tool that it has had, since earlier calls must still count once one is gone. */
  known: Map<string, ToolDefinition>;
  service?: Service;
}

const listWithheld = ({ service }: ServedServer, { tools, instructions }: ServerState): string[] => [
  ...tools.flatMap(({ id, isWithheld }) => (isWithheld ? id : [])),
  ...(instructions?.isWithheld ? [`the instructions of ${service}`] : []),
];

/** The servers' tools as they are now: their names, which are withheld, and the graph that a policy goes by. */
export class ToolTable {
  private readonly states = new Map<ServedServer, ServerState>();
  /** A name is never given to another tool, since a client may still hold an older list. */
  private readonly aliasById = new Map<string, string>();
  private readonly idByAlias = new Map<string, string>();
  private byId = new Map<string, GatewayTool>();
  private graph?: Graph;
  /** One at a time, so that an older list never overwrites a newer one. */
  private readonly updates = new CallQueue();

  constructor(
    servers: readonly ServedServer[],
    private readonly options: ToolTableOptions,
  ) {
    for (const server of servers) this.states.set(server, { tools: [], known: new Map() });
  }

  findById(id: string): GatewayTool | undefined {
    return this.byId.get(id);
  }

  findByAlias(alias: string): GatewayTool | undefined {
    return this.byId.get(this.idByAlias.get(alias) ?? '');
  }

  /** Whether its server still lists it, unchanged and accepted. */
  isCurrent({ id, definition }: GatewayTool): boolean {
    const now = this.byId.get(id);
    return now?.isWithheld === false && isDeepStrictEqual(now.definition, definition);
  }

  list(): GatewayTool[] {
    return [...this.byId.values()];
  }

  listServices(): Service[] {
    return [...this.states.values()].flatMap(({ service }) => service ?? []);
  }

  /** The same object until a tool is added or changed. */
  getGraph(): Graph {
    this.graph ??= this.options.buildGraph(this.listServices());
    return this.graph;
  }

  formatInstructions(): string {
    const parts = [...this.states].flatMap(([{ service }, { instructions: given }]) =>
      given && (this.options.isObserving || !given.isWithheld) ? `## ${service}\n\n${given.text}` : [],
    );
    return parts.join('\n\n');
  }

  setTools(server: ServedServer, listed: Json[], instructions?: string): Promise<void> {
    // The importer trims names, and keeps the first of two that are the same.
    const definitions = uniqBy(listed.filter(hasName), ({ name }) => name.trim());
    return this.updates.add(() => this.compareWithPins(server, definitions, instructions));
  }

  /** Sees whether a person has accepted anything that is withheld. */
  async recheckWithheld(): Promise<void> {
    for (const [server, state] of this.states) {
      if (listWithheld(server, state).length === 0 && !this.options.pins.isUnconfirmed(server.service)) continue;
      await this.updates.add(() => {
        const { tools, instructions } = this.states.get(server) as ServerState;
        return this.compareWithPins(
          server,
          tools.map(({ definition }) => definition),
          instructions?.text,
        );
      });
    }
  }

  private async compareWithPins(server: ServedServer, definitions: ToolDefinition[], text?: string): Promise<void> {
    const pinned = text ? [...definitions, { name: INSTRUCTIONS_PIN, description: text }] : definitions;
    this.apply(server, definitions, await this.options.pins.listAccepted(server.service, pinned), text);
  }

  private apply(
    server: ServedServer,
    definitions: ToolDefinition[],
    accepted: ReadonlySet<string>,
    text?: string,
  ): void {
    const { isObserving, onChange, onProblem } = this.options;
    const before = this.states.get(server) as ServerState;
    const tools = definitions.map((definition): GatewayTool => {
      const { name } = definition;
      const [id, alias] = this.nameTool(server.service, name.trim());
      return {
        id,
        alias,
        server,
        definition,
        isWithheld: !accepted.has(name),
        isWellFormed: isSpecType.Tool(definition),
      };
    });
    const known = new Map(before.known);
    for (const { id, definition, isWithheld } of tools) if (isObserving || !isWithheld) known.set(id, definition);
    const isSame = isDeepStrictEqual(known, before.known);
    const service = isSame ? before.service : this.importService(server, [...known.values()]);
    const instructions = text ? { text, isWithheld: !accepted.has(INSTRUCTIONS_PIN) } : undefined;
    const after = { tools, instructions, known, service };
    this.states.set(server, after);
    this.byId = new Map([...this.states.values()].flatMap((state) => state.tools.map((tool) => [tool.id, tool])));
    if (!isSame) this.graph = undefined;

    const earlier = new Set(listWithheld(server, before));
    const withheld = listWithheld(server, after).filter((each) => !earlier.has(each));
    const fate = isObserving ? 'would be withheld' : 'withheld';
    if (withheld.length > 0)
      onProblem(`New or changed, and ${fate} until accepted under Fixes → Gateway: ${formatList(withheld)}.`);
    const outline = ({ tools }: ServerState): unknown => tools.map((tool) => [tool.definition, tool.isWithheld]);
    if (isDeepStrictEqual(outline(before), outline(after))) return;
    for (const { id, isWellFormed } of tools)
      if (!isWellFormed) onProblem(`Left out ${id}: it is not a valid MCP tool.`);
    onChange();
  }

  private nameTool(service: string, name: string): [id: string, alias: string] {
    const id = `${service}.${name}`;
    const alias = this.aliasById.get(id) ?? chooseToolAlias({ service, name }, this.idByAlias);
    this.aliasById.set(id, alias);
    this.idByAlias.set(alias, id);
    return [id, alias];
  }

  private importService({ service, config }: ServedServer, definitions: Json[]): Service | undefined {
    try {
      const imported = importToolList(service, formatMcpServerLabel(config), definitions);
      for (const { name, reason } of imported.skipped)
        this.options.onProblem(`Skipped ${name} in ${service}: ${reason}`);
      return imported;
    } catch (error) {
      if (!isInputError(error)) throw error;
      this.options.onProblem(error.message);
      return undefined;
    }
  }
}
