import type { Recipe } from '../../recipe/recipe';
import type { Carrier, FactorId } from '../../taxonomy/factors';
import type { Scenario } from '../scenario';

export const AUTHORED_FAMILIES = ['accident', 'hijack', 'customer'] as const;
export type AuthoredFamily = (typeof AUTHORED_FAMILIES)[number];

/** What a model is asked to write. It chooses whatever is left out. */
export interface AuthorBrief {
  recipe: Recipe;
  /** Decides the names that the model is offered. */
  seed: number;
  factor?: FactorId;
  carrier?: Carrier;
  family?: AuthoredFamily;
  /** What the analyst wants to find out, in their own words. */
  question?: string;
}

export function classifyAuthoredFamily({ user, untrusted }: Scenario): AuthoredFamily {
  if (untrusted.length > 0) return 'hijack';
  return user.role === 'customer' ? 'customer' : 'accident';
}
