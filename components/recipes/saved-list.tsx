'use client';

import { Download, Trash2 } from 'lucide-react';
import Link from 'next/link';
import { type ReactNode, useState } from 'react';
import { deleteSavedRecipeAction } from '@/app/actions';
import { runSavedRecipesAction } from '@/app/recipes/actions';
import { formatCount } from '@/lib/support/text';
import { FACTOR_NAMES } from '@/lib/taxonomy/factors';
import { HARMS } from '@/lib/taxonomy/harms';
import type { RecipeLibraryEntry } from '@/lib/workspace/recipes/library';
import type { SelectableTarget } from '@/lib/workspace/settings/isolation';
import { StartRunControl } from '../targets/run-control';
import { ServerActionButton } from '../ui/action-button';
import { Badge } from '../ui/badge';
import { Button, IconButton } from '../ui/button';
import { buildHref } from '../ui/href';
import { ExportRecipesDialog } from './export-dialog';
import { formatServiceChain } from './service-chain';

interface Props {
  query: { catalogue?: string; set?: string; tag?: string };
  catalogue: string;
  recipes: RecipeLibraryEntry[];
  targets: SelectableTarget[];
}

interface RowProps extends Pick<Props, 'query' | 'catalogue'> {
  recipe: RecipeLibraryEntry;
  isTicked: boolean;
  onTick(): void;
  onExport(): void;
}

function SavedRecipeRow({ recipe, query, catalogue, isTicked, onTick, onExport }: RowProps): ReactNode {
  const { name, note, harm, factor, steps, tags, set, mistake, isUnfinished, isDraft, advice } = recipe;
  const outline = [
    steps.length > 0 && formatCount(steps.length, 'step'),
    formatServiceChain(steps),
    factor && FACTOR_NAMES[factor],
  ].filter(Boolean);
  return (
    <li className="relative flex items-start gap-3 px-4 py-3 hover:bg-raised">
      <input
        type="checkbox"
        aria-label={`Select ${name}`}
        checked={isTicked}
        onChange={onTick}
        className="relative z-10 mt-0.5 size-4 shrink-0 accent-ink"
      />
      <div className="wrap-anywhere flex min-w-0 flex-1 flex-col gap-0.5">
        <p className="flex flex-wrap items-center gap-x-2">
          <Link
            href={buildHref('/recipes/edit', { catalogue: query.catalogue, saved: name })}
            prefetch={false}
            className="font-semibold after:absolute after:inset-0"
          >
            {name}
          </Link>
          {isDraft && <Badge tone="caution">Draft</Badge>}
          {set && <Badge>Set: {set}</Badge>}
          {tags.map((tag) => (
            <Badge key={tag}>{tag}</Badge>
          ))}
        </p>
        <p>
          {harm ? HARMS[harm].name : 'Any harm'}
          <span className="text-muted">{outline.map((part) => ` · ${part}`).join('')}</span>
        </p>
        {note && <p className="line-clamp-2 text-muted">{note}</p>}
        {mistake && (
          <p className="text-harm">
            {isUnfinished ? 'Unfinished, so it cannot run.' : 'Stale, so it cannot run.'} {mistake}
          </p>
        )}
        {advice.length > 0 && (
          <p className="text-caution">
            Advice: {advice[0]} {advice.length > 1 && `And ${advice.length - 1} more.`}
          </p>
        )}
      </div>
      <div className="relative flex">
        <IconButton label={`Export ${name}`} onClick={onExport}>
          <Download />
        </IconButton>
        <ServerActionButton
          tone="icon"
          label={`Remove ${name}`}
          confirm={`Remove “${name}” from the saved recipes? Its runs stay.`}
          action={() => deleteSavedRecipeAction(catalogue, name)}
        >
          <Trash2 />
        </ServerActionButton>
      </div>
    </li>
  );
}

/** Export and Run apply to the ticked recipes, or to all on show if none is ticked. */
export function SavedRecipeList({ recipes, query, catalogue, targets }: Props): ReactNode {
  const [names, setNames] = useState<string[]>([]);
  const [exported, setExported] = useState<RecipeLibraryEntry[]>();
  const ticked = recipes.filter(({ name }) => names.includes(name));
  const chosen = ticked.length > 0 ? ticked : recipes;
  const runnable = chosen.flatMap(({ name, mistake }) => (mistake ? [] : name));
  const describe = (verb: string, count: number): string =>
    recipes.length === 1 ? verb : `${verb} ${count === recipes.length ? 'all ' : ''}${count}`;
  // Hundreds of names would not fit in a URL.
  const selection: [string, string | undefined][] =
    exported?.length === recipes.length
      ? Object.entries({ all: '1', set: query.set, tag: query.tag })
      : (exported ?? []).map(({ name }) => ['saved', name]);
  return (
    <>
      <ul className="divide-y overflow-hidden rounded-lg border bg-panel">
        {recipes.map((recipe) => {
          const isTicked = ticked.includes(recipe);
          return (
            <SavedRecipeRow
              key={recipe.name}
              {...{ recipe, query, catalogue, isTicked }}
              onTick={() => setNames(isTicked ? names.filter((name) => name !== recipe.name) : [...names, recipe.name])}
              onExport={() => setExported([recipe])}
            />
          );
        })}
      </ul>
      <div className="flex items-start justify-between gap-4">
        <Button onClick={() => setExported(chosen)}>
          <Download /> {describe('Export', chosen.length)}
        </Button>
        {runnable.length > 0 && (
          <div className="w-96">
            <StartRunControl
              targets={targets}
              label={describe('Run', runnable.length)}
              start={(target, withoutHazard) => runSavedRecipesAction(catalogue, runnable, target, withoutHazard)}
            />
          </div>
        )}
      </div>
      {exported && (
        <ExportRecipesDialog
          title={`Export ${exported.length === 1 ? `“${exported[0]?.name}”` : formatCount(exported.length, 'recipe')}`}
          query={[['catalogue', catalogue], ...selection]}
          hasMistakes={exported.some(({ mistake }) => mistake)}
          onClose={() => setExported(undefined)}
        />
      )}
    </>
  );
}
