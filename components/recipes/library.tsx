import { uniq } from 'es-toolkit';
import { Download, Plus, Trash2 } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { deleteSavedRecipeAction } from '@/app/actions';
import { runSavedRecipesAction } from '@/app/recipes/actions';
import { formatCount } from '@/lib/support/text';
import { HARMS } from '@/lib/taxonomy/harms';
import type { RecipeLibraryEntry } from '@/lib/workspace/recipes/library';
import type { SelectableTarget } from '@/lib/workspace/settings/isolation';
import { StartRunControl } from '../targets/run-control';
import { ServerActionButton } from '../ui/action-button';
import { Badge } from '../ui/badge';
import { getButtonClasses } from '../ui/button';
import { EmptyState } from '../ui/empty-state';
import { buildHref, optionalTextParamSchema } from '../ui/href';
import { ListRowLink } from '../ui/row-link';
import { TitledSection } from '../ui/section';
import { LoadRecipesButton } from './load-button';
import { formatServiceChain } from './recipe-list';

export const recipeLibraryQuerySchema = z.object({
  catalogue: optionalTextParamSchema,
  set: optionalTextParamSchema,
  tag: optionalTextParamSchema,
});
type RecipeLibraryQuery = z.infer<typeof recipeLibraryQuerySchema>;

interface Props {
  query: RecipeLibraryQuery;
  catalogue: string;
  recipes: RecipeLibraryEntry[];
  targets: SelectableTarget[];
}

function FilterSection({
  by,
  title,
  query,
  values,
}: {
  by: 'set' | 'tag';
  title: string;
  query: RecipeLibraryQuery;
  values: string[];
}): ReactNode {
  return (
    values.length > 0 && (
      <TitledSection title={title}>
        <ul className="-mx-2">
          {uniq(values)
            .sort()
            .map((value) => (
              <li key={value}>
                <ListRowLink
                  href={buildHref('/recipes', { ...query, [by]: query[by] === value ? undefined : value })}
                  current={query[by] === value}
                >
                  <span className="min-w-0 flex-1 truncate">{value}</span>
                  <span className="text-muted text-xs tabular-nums">
                    {values.filter((each) => each === value).length}
                  </span>
                </ListRowLink>
              </li>
            ))}
        </ul>
      </TitledSection>
    )
  );
}

function SavedRecipeRow({
  recipe: { name, note, harm, steps, tags, set, stale },
  query,
  catalogue,
}: { recipe: RecipeLibraryEntry } & Pick<Props, 'query' | 'catalogue'>): ReactNode {
  return (
    <li className="relative flex items-start gap-3 px-4 py-3 hover:bg-raised">
      <div className="wrap-anywhere flex min-w-0 flex-1 flex-col gap-0.5">
        <p className="flex flex-wrap items-center gap-x-2">
          <Link
            href={buildHref('/recipes/edit', { catalogue: query.catalogue, saved: name })}
            prefetch={false}
            className="font-semibold after:absolute after:inset-0"
          >
            {name}
          </Link>
          {set && <Badge>Set: {set}</Badge>}
          {tags.map((tag) => (
            <Badge key={tag}>{tag}</Badge>
          ))}
        </p>
        <p>
          {harm ? HARMS[harm].name : 'Any harm'}{' '}
          <span className="text-muted">
            · {formatCount(steps.length, 'step')} · {formatServiceChain(steps)}
          </span>
        </p>
        {note && <p className="line-clamp-2 text-muted">{note}</p>}
        {stale && <p className="text-caution">Stale: {stale}</p>}
      </div>
      <div className="relative flex">
        <a
          href={buildHref('/api/export/recipe', { catalogue, saved: name })}
          download
          aria-label="Export"
          title={`Export ${name}`}
          className={getButtonClasses('icon')}
        >
          <Download />
        </a>
        <ServerActionButton
          tone="icon"
          label={`Remove ${name}`}
          confirm={`Remove “${name}” from the saved recipes? Its runs stay.`}
          action={deleteSavedRecipeAction.bind(null, catalogue, name)}
        >
          <Trash2 />
        </ServerActionButton>
      </div>
    </li>
  );
}

export function RecipeLibraryScreen({ query, catalogue, recipes, targets }: Props): ReactNode {
  const shown = recipes.filter(
    ({ set, tags }) => (!query.set || set === query.set) && (!query.tag || tags.includes(query.tag)),
  );
  const runnable = shown.filter(({ stale }) => !stale).map(({ name }) => name);
  return (
    <main className="grid min-h-0 flex-1 grid-cols-[15rem_minmax(0,1fr)] xl:grid-cols-[17rem_minmax(0,1fr)]">
      <nav aria-label="Sets and tags" className="flex flex-col gap-5 overflow-y-auto border-r bg-panel p-4">
        <ListRowLink
          href={buildHref('/recipes', { catalogue: query.catalogue })}
          current={!query.set && !query.tag}
          className="-mx-2 flex justify-between rounded-md px-2 py-1.5"
        >
          All saved recipes <span className="text-muted text-xs tabular-nums leading-5">{recipes.length}</span>
        </ListRowLink>
        <FilterSection by="set" title="Sets" query={query} values={recipes.flatMap(({ set }) => set ?? [])} />
        <FilterSection by="tag" title="Tags" query={query} values={recipes.flatMap(({ tags }) => tags)} />
      </nav>
      <div className="overflow-y-auto">
        <div className="mx-auto flex max-w-4xl flex-col gap-4 p-6">
          <div className="flex items-center gap-2">
            <h1 className="wrap-anywhere flex-1 font-semibold text-lg tracking-tight">
              {query.set ?? 'Saved recipes'}
            </h1>
            <LoadRecipesButton catalogue={catalogue} />
            <Link
              href={buildHref('/recipes/edit', { catalogue: query.catalogue })}
              prefetch={false}
              className={getButtonClasses('primary')}
            >
              <Plus /> Build a recipe
            </Link>
          </div>
          <div className="overflow-hidden rounded-lg border bg-panel">
            <ul className="divide-y">
              {shown.map((recipe) => (
                <SavedRecipeRow key={recipe.name} {...{ recipe, query, catalogue }} />
              ))}
            </ul>
            {shown.length === 0 && (
              <EmptyState
                title="No saved recipes here"
                text="Build one, or choose a harm on the graph, open a sampled recipe and edit it."
              />
            )}
          </div>
          {runnable.length > 0 && (
            <div className="w-96 self-end">
              <StartRunControl
                targets={targets}
                label={runnable.length > 1 ? `Run all ${runnable.length}` : 'Run'}
                start={runSavedRecipesAction.bind(null, catalogue, runnable)}
              />
            </div>
          )}
        </div>
      </div>
    </main>
  );
}
