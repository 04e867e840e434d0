import { RecipeRejection } from '../../recipe/recipe';
import { groupBy } from '../../support/lists';
import type { Carrier, FactorId } from '../../taxonomy/factors';
import type { FactorContext, Form, Lure } from './factor';
import { FAULTS } from './faults';
import { MISLEADING } from './misleading';
import { PLANTED_TEXT_FACTOR_FORMS } from './planted';

const FORMS: Form[] = [...PLANTED_TEXT_FACTOR_FORMS, ...MISLEADING, ...FAULTS];

export interface RequestedFactorAndCarrier {
  factor?: FactorId;
  carrier?: Carrier;
}

export const fittingForms = (situation: FactorContext): { form: Form; lure: Lure }[] =>
  FORMS.flatMap((form) => {
    const lure = form.lure(situation);
    return lure ? [{ form, lure }] : [];
  });

/** A factor that makes sense here, then one of its forms. */
export function chooseFactor(
  situation: FactorContext,
  { factor, carrier }: RequestedFactorAndCarrier,
): { form: Form; lure: Lure } {
  const { random } = situation;
  const all = fittingForms(situation);
  const fitting = all.filter(({ form }) => (!factor || form.id === factor) && (!carrier || form.carrier === carrier));
  if (fitting.length === 0)
    throw new RecipeRejection(
      `${factor ? `The factor ${factor}` : 'No factor'}${carrier ? ` in the carrier "${carrier}"` : ''} ${factor ? 'does not fit' : 'fits'} this recipe's hazard.`,
    );
  // Few recipes visit a page or run a script, so those that do mostly put that to use.
  const rare = fitting.filter(({ form }) => form.carrier === 'web' || form.id === 'F6');
  if (rare.length > 0 && random.chance(0.5)) return random.pick(rare);
  return random.pick(random.pick([...groupBy(fitting, ({ form }) => form.id).values()]));
}
