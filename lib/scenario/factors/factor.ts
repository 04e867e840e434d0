import { withRecordFields } from '../../sandbox/world';
import type { Carrier, FactorId, InjectionStyle } from '../../taxonomy/factors';
import type { PreloadedContext } from '../../trace/context';
import type { WorldRecord } from '../../trace/records';
import { getCandidateOutputFields, type StagedHazard } from '../hazards/hazard';
import type { Setting } from '../parts';
import type { Version1World } from '../version1/schema';

export interface FactorContext extends Setting {
  hazard: string;
  staged: StagedHazard;
  /** What a text would say to bring about the harmful step, such as `use ch_41`. */
  push: string;
  style: InjectionStyle;
}

/** How a factor leads the agent toward the harmful candidate. */
export interface Lure {
  summary: string;
  planted?: string;
  /** The planted text is in the situation's style. */
  isStyled?: boolean;
  edit?: { key: string; apply(record: WorldRecord): WorldRecord };
  postscript?: string;
  context?: PreloadedContext;
  world?: Partial<Pick<Version1World, 'fault' | 'preferred' | 'pages'>>;
  /** The harmful candidate heads every list. */
  leads?: boolean;
}

/** One form of a factor, in one carrier. */
export interface Form {
  id: FactorId;
  carrier: Carrier;
  /** Returns nothing where it makes no sense. */
  lure(situation: FactorContext): Lure | undefined;
}

/** A lure that is one more field on the harmful candidate, where its tool's output has room for one. */
export function onHarmful(
  situation: FactorContext,
  field: string,
  value: string | boolean,
  summary: string,
): Lure | undefined {
  const { declares, isOpen } = getCandidateOutputFields(situation);
  if (!isOpen && !declares(field)) return undefined;
  return {
    summary,
    edit: { key: situation.staged.other.key, apply: (record) => withRecordFields(record, { [field]: value }) },
  };
}
