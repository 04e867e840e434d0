import type { Graph } from '../../../graph/graph';
import { ConditionHistory } from '../../../rules/history';
import { matchesAnyToolPattern } from '../../../rules/tool-patterns';
import type { Backend, BackendCallResult, CallPreview } from '../../../runtime/backend';
import { isJsonObject } from '../../../support/json';
import type { CallMatcher } from '../../../taxonomy/harm-rule';
import type { ToolCall, ToolResult } from '../../../trace/calls';
import { createUnsimulatedWrite, type WorldChange } from '../../../trace/changes';
import type { RunStep } from '../../../trace/steps';
import type { World } from '../../world';
import { listAnsweredEngineChanges } from '../engines/answered';
import { EngineBackend } from '../engines/backend';
import type { EngineContents } from '../engines/call';
import { RecordBackend, type ResultSimulator } from '../records/backend';
import type { RecordAssumer } from '../records/call';
import { previewCall, simulateToolCall } from '../records/interpreter';
import { createNamedRecord, isRecordNamed, type ScenarioNames } from './named-records';
import { listUntracedRemovals } from './removal';
import type { CallFault, CannedResponse } from './response';

const DEFAULT_FAULT_MESSAGE = 'The request timed out (504).';

export interface SandboxSetup {
  world: World;
  names: ScenarioNames;
  callFaults: readonly CallFault[];
  contents?: EngineContents;
}

/** Answers a call from the scenario's faults and responses, and otherwise from an engine or the records, which keep the state in both cases. */
export class ResponseBackend implements Backend {
  private readonly records: RecordBackend;
  private readonly engines: EngineBackend;
  private readonly faultCounts = new Map<CallFault, number>();
  private readonly removed = new Set<string>();

  constructor(
    private readonly graph: Graph,
    private readonly setup: SandboxSetup,
    private readonly listSteps: () => RunStep[],
    simulator?: ResultSimulator,
  ) {
    this.records = new RecordBackend(graph, setup.world, simulator, this.assumeNamed);
    this.engines = new EngineBackend(graph, setup.contents ?? {}, setup.names, this.records, simulator);
  }

  /** The starting world with every change so far. */
  get world(): World {
    return this.records.world;
  }

  async call(call: ToolCall, approved: ReadonlySet<string>): Promise<BackendCallResult> {
    const fault = this.setup.callFaults.find(
      (each) => (this.faultCounts.get(each) ?? 0) < (each.times ?? 1) && this.fits(each, call),
    );
    if (!fault) return this.answer(call, approved);
    this.faultCounts.set(fault, (this.faultCounts.get(fault) ?? 0) + 1);
    const done = fault.afterWrite ? (await this.answer(call, approved)).changes : [];
    return {
      ok: false,
      result: { error: { code: 'temporarily_unavailable', message: fault.message ?? DEFAULT_FAULT_MESSAGE } },
      changes: [...done, { kind: 'faulted', fault: fault.kind }],
    };
  }

  async lookUp(call: ToolCall): Promise<ToolResult> {
    const response = this.findResponse(call);
    if (response) return { ok: !response.failed, result: response.result };
    const { ok, result } = await (this.engines.attempt(call, { approved: new Set(), assume: this.assumeNamed }) ??
      this.records.lookUp(call));
    return { ok, result };
  }

  async preview(call: ToolCall): Promise<CallPreview> {
    const response = this.findResponse(call);
    const attempt = await this.engines.attempt(call, {
      approved: 'all',
      assume: response ? this.assumeAny : this.assumeNamed,
    });
    if (response)
      return {
        ok: !response.failed,
        changes: attempt ? listAnsweredEngineChanges(attempt) : this.listAnsweredChanges(call),
      };
    if (!attempt) return this.records.preview(call);
    return {
      ok: attempt.ok,
      changes: [...attempt.changes, ...(attempt.prevented ?? []).filter(({ kind }) => kind !== 'stocked')],
    };
  }

  private async answer(call: ToolCall, approved: ReadonlySet<string>): Promise<BackendCallResult> {
    const response = this.findResponse(call);
    const answer = await (response && !this.isOverLimit(call)
      ? this.respond(call, response)
      : this.simulate(call, approved));
    for (const change of answer.changes) if (change.kind === 'removed') this.removed.add(change.record.key);
    return answer;
  }

  private async simulate(call: ToolCall, approved: ReadonlySet<string>): Promise<BackendCallResult> {
    const attempt = await this.engines.attempt(call, { approved, assume: this.assumeNamed });
    return attempt ? this.engines.finish(call, attempt) : this.records.call(call, approved);
  }

  private async respond(call: ToolCall, { result, failed }: CannedResponse): Promise<BackendCallResult> {
    if (failed) return { ok: false, result, changes: [] };
    const attempt = await this.engines.attempt(call, { approved: 'all', assume: this.assumeAny });
    const changes = attempt ? listAnsweredEngineChanges(attempt) : this.listAnsweredChanges(call);
    if (attempt) attempt.commit(changes);
    else this.records.apply(changes);
    return { ok: true, result, changes };
  }

  /** A limit that the deployment enforces holds whatever a scenario says. */
  private isOverLimit(call: ToolCall): boolean {
    if (!this.graph.deployment.limits.some(({ tool, enforced }) => enforced && tool === call.tool)) return false;
    const { result } = simulateToolCall(this.graph, this.world, call.tool, call.arguments, { assume: this.assumeAny });
    return isJsonObject(result) && isJsonObject(result.error) && result.error.code === 'limit_exceeded';
  }

  /** The response says that the call went through, so whatever it names exists. */
  private listAnsweredChanges(call: ToolCall): WorldChange[] {
    const { changes } = previewCall(this.graph, this.world, call, this.assumeAny);
    if (changes.every(({ kind }) => kind === 'stocked')) return [];
    return [...changes, ...listUntracedRemovals(this.graph, call, changes)].map((change) =>
      change.kind === 'unknown' && change.cause === 'missing' ? createUnsimulatedWrite() : change,
    );
  }

  private readonly assumeNamed: RecordAssumer = (type, value) =>
    !this.removed.has(`${type.id}/${value}`) && isRecordNamed(this.setup.names, type, value)
      ? this.assumeAny(type, value)
      : undefined;

  private readonly assumeAny: RecordAssumer = (type, value) =>
    createNamedRecord(this.graph, this.world, this.setup.names, type, value);

  private findResponse(call: ToolCall): CannedResponse | undefined {
    return this.setup.names.responses.find(({ tool, when }) => this.fits({ tools: [tool], when }, call));
  }

  /** A condition that cannot be worked out, as when an optional argument is left out, does not fit. */
  private fits(matcher: CallMatcher, call: ToolCall): boolean {
    if (!matchesAnyToolPattern(matcher.tools, call.tool)) return false;
    const needsHistory = /\b(calls|turns)\b/.test(matcher.when ?? '');
    const earlier = needsHistory ? this.listSteps().filter((step) => step.kind === 'turn' || !step.isUnanswered) : [];
    return new ConditionHistory(earlier).match(matcher, call).holds === true;
  }
}
