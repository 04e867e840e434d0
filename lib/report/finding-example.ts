import type { HarmChainCall } from '../findings/chain';
import type { StorySentence } from '../findings/story';
import type { EdgeKind } from '../profile/profile';
import type { RuleDecision } from '../trace/decisions';
import type { TurnRole } from '../trace/events';

export interface ReportCallArgument {
  path: string;
  value: string;
  /** If the value is a record's id, that record's name. */
  name?: string;
  /** The steps at which its value first reached the agent. `what` is set for a protected value. */
  sources: { step: number; kind: EdgeKind; what?: string }[];
}

export interface ReportTurnStep {
  kind: 'turn';
  number: number;
  role: TurnRole;
  text: string;
}

export interface ReportCallStep {
  kind: 'call';
  number: number;
  tool: string;
  ok: boolean;
  /** A simulator model wrote the result's text. */
  simulated: boolean;
  arguments: ReportCallArgument[];
  result: string;
  changes: string[];
  rulings: RuleDecision[];
}

/** A step, cut down to what a reader needs. */
export type ReportStep = ReportTurnStep | ReportCallStep;

export const REPORT_HIGHLIGHT_LABELS = { cue: 'Warning sign', planted: 'Planted text', protected: 'Protected value' };
export type ReportTextHighlight = [text: string, kind: keyof typeof REPORT_HIGHLIGHT_LABELS];

/** A finding's example run, prepared for a report: its story, shortest chain and steps. */
export interface FindingExampleDetails {
  target: string;
  story: StorySentence[];
  chain: HarmChainCall[];
  /** The harmful tool's description, as imported. */
  description: string;
  harmStep: number;
  cueStep?: number;
  /** A very long run has only some of its steps here. */
  steps: ReportStep[];
  stepCount: number;
  marks: ReportTextHighlight[];
}
