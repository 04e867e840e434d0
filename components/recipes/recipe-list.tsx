import { Bookmark } from 'lucide-react';
import type { ReactNode } from 'react';
import { splitToolId } from '@/lib/catalog/tool';
import { unique } from '@/lib/support/lists';
import { counted } from '@/lib/support/text';
import { FACTOR_NAMES } from '@/lib/taxonomy/factors';
import type { Offer } from '@/lib/workspace/explore';
import type { LinkTo } from '../explore/selection';
import { RowLink } from '../ui/row-link';
import { ToolName } from '../ui/tool-name';

/** The services that a recipe passes through, ending with the one where the harm happens. */
function routeOf({ scenario }: Offer): string {
  const services = scenario.recipe.steps.map(({ tool }) => splitToolId(tool).service);
  return unique(services.toReversed()).toReversed().join(' → ');
}

export function RecipeList({ offers, seed, linkTo }: { offers: Offer[]; seed?: number; linkTo: LinkTo }): ReactNode {
  return (
    <ul className="flex flex-col gap-2">
      {offers.map((offer) => {
        const { id, recipe, factor, hazard } = offer.scenario;
        return (
          <li key={id}>
            <RowLink
              href={linkTo({ harm: recipe.harm, seed, scenario: id })}
              className="wrap-anywhere flex flex-col gap-0.5 rounded-lg border p-3"
            >
              {offer.saved && (
                <span className="flex items-center gap-1.5 font-semibold">
                  <Bookmark className="size-3.5" /> {offer.saved.name}
                </span>
              )}
              <span className="font-medium">{routeOf(offer)}</span>
              <ToolName id={offer.scenario.choice.tool} />
              <span className="text-muted">{hazard.summary}</span>
              <span className="mt-1 text-muted text-xs">
                {counted(recipe.steps.length, 'step')} · {FACTOR_NAMES[factor.id]}
              </span>
            </RowLink>
          </li>
        );
      })}
    </ul>
  );
}
