import type { McpServerConfig } from '../catalog/servers';
import type { Service } from '../catalog/tool';
import type { Graph } from '../graph/graph';
import type { Organisation } from '../policy/organisation';
import type { Policy } from '../policy/policy';
import { isToolRemovedByPolicy } from '../policy/select';
import { getErrorMessage } from '../support/errors';
import type { JsonObject } from '../support/json';
import { ContentRouter } from './content';
import { withPinsInMemory } from './pins';
import type { GatewayStorage } from './ports';
import { ServedServer } from './served-server';
import { findToolObjection } from './tool-objections';
import { type GatewayTool, ToolTable } from './tool-table';
import type { ListKind } from './upstream';

export interface GatewayOptions {
  servers: readonly McpServerConfig[];
  policy: Policy;
  organisation: Organisation;
  /** Profiles the tools, with the analyst's corrections. */
  buildGraph(services: Service[]): Graph;
  /** Without it nothing is recorded, pins last as long as the process, and only a client can ask a person. */
  storage?: GatewayStorage;
  isObserving?: boolean;
  approvalTimeoutMs: number;
  callTimeoutMs: number;
  /** How long one call can hold up a connection's later calls. */
  maxHoldMs?: number;
  onProblem(message: string): void;
}

/** Clients give a server as little as ten seconds to start. */
const START_WAIT_MS = 7000;
const PIN_CHECK_MS = 2000;

/** The real servers and their tools, which all of a gateway's clients share. */
export class Gateway {
  readonly table: ToolTable;
  readonly content: ContentRouter;
  private readonly servers: ServedServer[];
  private readonly listeners = new Set<(kind: ListKind) => void>();
  private pinTimer?: NodeJS.Timeout;

  constructor(readonly options: GatewayOptions) {
    const { storage, isObserving, buildGraph, onProblem } = options;
    const announce = (kind: ListKind): void => {
      for (const listener of this.listeners) listener(kind);
    };
    this.servers = options.servers.map(
      (config) =>
        new ServedServer(config, {
          onTools: (server, definitions, instructions) => this.table.setTools(server, definitions, instructions),
          onContentChanged: announce,
          onProblem,
        }),
    );
    const pins = withPinsInMemory(storage?.pins, onProblem);
    const onChange = (): void => announce('tools');
    this.table = new ToolTable(this.servers, { pins, isObserving, buildGraph, onChange, onProblem });
    this.content = new ContentRouter(this.servers, onProblem);
  }

  /** Waits a while for the servers. One that starts later is announced to the clients. */
  async start(waitMs = START_WAIT_MS): Promise<void> {
    const signal = AbortSignal.timeout(waitMs);
    await Promise.all(this.servers.map((server) => server.prepare(signal)));
    for (const server of this.servers)
      if (!server.findReadyLink() && !server.failure)
        this.options.onProblem(`The server ${server.service} is still starting. Its tools are added when it is up.`);
    const recheck = (): Promise<void> =>
      this.table.recheckWithheld().catch((error) => this.options.onProblem(getErrorMessage(error)));
    this.pinTimer = setInterval(recheck, PIN_CHECK_MS).unref();
  }

  /** Returns a function that unsubscribes. */
  onListChanged(listener: (kind: ListKind) => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  /** The definitions that clients are offered. Apart from their names, they are as the servers gave them. */
  async listTools(): Promise<JsonObject[]> {
    for (const server of this.servers) if (server.failure) void server.prepare();
    await this.table.recheckWithheld();
    const [graph, { policy, isObserving }] = [this.table.getGraph(), this.options];
    const isOffered = (tool: GatewayTool): boolean =>
      isObserving
        ? tool.isWellFormed
        : !findToolObjection(graph, tool) && !isToolRemovedByPolicy(graph, policy, tool.id);
    return this.table.list().flatMap((tool) => (isOffered(tool) ? { ...tool.definition, name: tool.alias } : []));
  }

  /** A server that never started has no tools to go by, only its name. */
  findServer(alias: string): ServedServer | undefined {
    return (
      this.table.findByAlias(alias)?.server ?? this.servers.find(({ service }) => alias.startsWith(`${service}__`))
    );
  }

  /** The tool as it is once its server is up, and has been asked again if it said that its tools have changed. */
  async findTool(alias: string, signal: AbortSignal): Promise<GatewayTool | undefined> {
    await this.findServer(alias)?.prepare(signal);
    if (this.table.findByAlias(alias)?.isWithheld && !this.options.isObserving) await this.table.recheckWithheld();
    return this.table.findByAlias(alias);
  }

  async close(): Promise<void> {
    clearInterval(this.pinTimer);
    await Promise.all(this.servers.map((server) => server.close()));
  }
}
