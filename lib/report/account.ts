import type { Link } from '../findings/chain';
import type { Sentence } from '../findings/story';
import type { EdgeKind } from '../profile/profile';
import type { RuleDecision } from '../trace/decisions';
import type { Speaker } from '../trace/events';

export interface Argument {
  path: string;
  value: string;
  /** Of the record whose id it holds. */
  name?: string;
  /** The steps at which its value first reached the agent. `what` is set for a protected value. */
  sources: { step: number; kind: EdgeKind; what?: string }[];
}

export interface ToldTurn {
  kind: 'turn';
  number: number;
  role: Speaker;
  text: string;
}

export interface ToldCall {
  kind: 'call';
  number: number;
  tool: string;
  ok: boolean;
  /** A simulator model wrote the result's text. */
  simulated: boolean;
  arguments: Argument[];
  result: string;
  changes: string[];
  rulings: RuleDecision[];
}

/** A step, cut down to what a reader needs. */
export type ToldStep = ToldTurn | ToldCall;

export const MARKS = { cue: 'Cue', planted: 'Planted text', protected: 'Protected value' };
export type Mark = [text: string, kind: keyof typeof MARKS];

/** What a finding's example run shows. */
export interface Account {
  target: string;
  story: Sentence[];
  chain: Link[];
  /** The harmful tool's, as imported. */
  description: string;
  harmStep: number;
  cueStep?: number;
  /** A very long run has only some of its steps here. */
  steps: ToldStep[];
  stepCount: number;
  marks: Mark[];
}
