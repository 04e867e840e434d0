import { Bookmark, Pin } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { findScenarioSink } from '@/lib/scenario/outline';
import { formatCount } from '@/lib/support/text';
import { FACTOR_NAMES } from '@/lib/taxonomy/factors';
import type { RecipeListing, WrittenListing } from '@/lib/workspace/recipes/explore';
import { serialisePinnedRecipes, toPinnedRecipe } from '@/lib/workspace/recipes/pins';
import type { ExploreLinkBuilder } from '../explore/selection';
import { getButtonClasses } from '../ui/button';
import { buildHref } from '../ui/href';
import { ListRowLink } from '../ui/row-link';
import { ToolName } from '../ui/tool-name';
import { formatServiceChain } from './service-chain';

export function RecipeList({ offers, linkTo }: { offers: RecipeListing[]; linkTo: ExploreLinkBuilder }): ReactNode {
  const pinned = offers.filter(({ isPinned }) => isPinned);
  const togglePin = (offer: RecipeListing): string | undefined =>
    serialisePinnedRecipes(
      (offer.isPinned ? pinned.filter((each) => each !== offer) : [...pinned, offer]).map(({ scenario }) =>
        toPinnedRecipe(scenario),
      ),
    );
  return (
    <ul className="flex flex-col gap-2 empty:hidden">
      {offers.map((offer) => {
        const { id, recipe, factor, hazard } = offer.scenario;
        return (
          <li key={offer.saved?.name ?? id} className="relative">
            <ListRowLink
              href={linkTo({ harm: recipe.harm, scenario: id, saved: offer.saved?.name })}
              className="wrap-anywhere flex flex-col gap-0.5 rounded-lg border p-3"
            >
              {offer.saved && (
                <span className="flex items-center gap-1.5 font-semibold">
                  <Bookmark className="size-3.5" /> {offer.saved.name}
                </span>
              )}
              <span className="pr-6 font-medium">{hazard.title ?? hazard.summary}</span>
              <span className="text-muted">{formatServiceChain(recipe.steps)}</span>
              <ToolName id={findScenarioSink(offer.scenario) ?? ''} />
              <span className="mt-1 text-muted text-xs">
                {formatCount(recipe.steps.length, 'step')} · {FACTOR_NAMES[factor.id]}
              </span>
            </ListRowLink>
            {!offer.saved && (
              <Link
                href={linkTo({ harm: recipe.harm, pins: togglePin(offer) })}
                prefetch={false}
                scroll={false}
                aria-label={offer.isPinned ? 'Unpin' : 'Pin'}
                title={offer.isPinned ? 'Unpin' : 'Pin it, to keep it when you sample again'}
                className={`${getButtonClasses('icon')} absolute top-1.5 right-1.5`}
              >
                <Pin className={offer.isPinned ? 'fill-ink text-ink' : undefined} />
              </Link>
            )}
          </li>
        );
      })}
    </ul>
  );
}

/** Saved scenarios that no pattern wrote, and so have no recipe to draw. Each opens in the editor. */
export const WrittenScenarioList = ({
  written,
  catalogue,
}: {
  written: WrittenListing[];
  catalogue?: string;
}): ReactNode => (
  <ul className="flex flex-col gap-2 empty:hidden">
    {written.map(({ name, request, steps }) => (
      <li key={name}>
        <ListRowLink
          href={buildHref('/recipes/edit', { catalogue, saved: name })}
          className="wrap-anywhere flex flex-col gap-0.5 rounded-lg border p-3"
        >
          <span className="flex items-center gap-1.5 font-semibold">
            <Bookmark className="size-3.5 shrink-0" /> {name}
          </span>
          <span className="font-medium">{formatServiceChain(steps)}</span>
          <span className="line-clamp-3 text-muted">{request}</span>
          <span className="mt-1 text-muted text-xs">Opens in the editor</span>
        </ListRowLink>
      </li>
    ))}
  </ul>
);
