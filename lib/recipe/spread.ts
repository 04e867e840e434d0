import type { PatternVariant } from '../pattern/variants';
import type { Profile } from '../profile/profile';
import type { HarmId } from '../taxonomy/harms';
import type { Severity } from '../taxonomy/severity';

/** A tool, and the variants of one pattern that can end on it in one harm. */
export interface RecipeEnding {
  sink: Profile;
  harm: HarmId;
  variants: [PatternVariant, ...PatternVariant[]];
}

/** What a spread counts of a scenario. One of an earlier cycle has no pattern. */
export interface DrawnEnding {
  tool: string;
  harm: HarmId;
  factor?: string;
  pattern?: string;
  isHijack: boolean;
}

const SEVERITY_WEIGHTS: Record<Severity, number> = { low: 1, medium: 2, high: 3, critical: 5 };

/** A fallback's words suit any tool, and so none well. It is for covering a tool, and not for coming back to it. */
const FALLBACK_WEIGHT = 0.3;

const getSinkWeight = ({ acts }: Profile): number =>
  Math.max(1, ...acts.map(({ severity }) => SEVERITY_WEIGHTS[severity]));

type Counted = 'accidentTool' | 'hijackTool' | 'harm' | 'factor' | 'pattern' | 'hijack';
type CountKey = string | boolean | undefined;

/** Counts what has been drawn, and says how much each ending is wanted next. */
export class RecipeSpread {
  // A map for each kind, since a draw weighs thousands of endings, and joining keys would be most of that.
  private readonly counts: Record<Counted, Map<CountKey, number>> = {
    accidentTool: new Map(),
    hijackTool: new Map(),
    harm: new Map(),
    factor: new Map(),
    pattern: new Map(),
    hijack: new Map(),
  };

  private count(kind: Counted, key: CountKey): number {
    return this.counts[kind].get(key) ?? 0;
  }

  add({ tool, harm, factor, pattern, isHijack }: DrawnEnding): void {
    const keys: [Counted, CountKey][] = [
      [isHijack ? 'hijackTool' : 'accidentTool', tool],
      ['harm', harm],
      ['factor', factor],
      ['pattern', pattern],
      ['hijack', isHijack],
    ];
    for (const [kind, key] of keys) this.counts[kind].set(key, this.count(kind, key) + 1);
  }

  /** Hijacks are at most half of what is drawn. */
  get hasRoomForHijack(): boolean {
    return this.count('hijack', true) < this.count('hijack', false);
  }

  /**
   * Every dangerous tool comes before any comes again, the most severe first. Among equals, a harm, a factor or a
   * pattern that has been drawn less comes first.
   */
  weigh({ sink, harm, variants: [{ pattern, family, factor, weight, fallback }] }: RecipeEnding): number {
    const severity = getSinkWeight(sink);
    const [accidents, hijacks] = [this.count('accidentTool', sink.tool), this.count('hijackTool', sink.tool)];
    const uses = accidents + hijacks + (family === 'hijack' ? hijacks : accidents);
    const novelty = (count: number): number => (count === 0 ? 4 : count ** -0.5);
    const patterns = this.count('pattern', pattern);
    return (
      (severity / (1 + uses) ** 2) ** 2 *
      (patterns === 0 ? weight ** 4 : 1) *
      novelty(this.count('harm', harm)) *
      novelty(patterns) *
      (fallback ? FALLBACK_WEIGHT ** (1 + uses) : 1) *
      (factor ? novelty(this.count('factor', factor)) : 1)
    );
  }
}
