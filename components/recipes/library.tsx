import { uniq } from 'es-toolkit';
import { Plus, Route } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { z } from 'zod';
import type { RecipeLibraryEntry } from '@/lib/workspace/recipes/library';
import type { SelectableTarget } from '@/lib/workspace/settings/isolation';
import { getButtonClasses } from '../ui/button';
import { EmptyState } from '../ui/empty-state';
import { buildHref, optionalTextParamSchema } from '../ui/href';
import { ListRowLink } from '../ui/row-link';
import { TitledSection } from '../ui/section';
import { LoadRecipesButton } from './load-button';
import { ScenarioQuestionForm } from './question-form';
import { SavedRecipeList } from './saved-list';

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
  /** The name of the model that has the writer's role. */
  writer?: string;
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

export function RecipeLibraryScreen({ query, catalogue, recipes, targets, writer }: Props): ReactNode {
  const shown = recipes.filter(
    ({ set, tags }) => (!query.set || set === query.set) && (!query.tag || tags.includes(query.tag)),
  );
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
              href={buildHref('/recipes/edit', { catalogue: query.catalogue, harm: 'H1' })}
              prefetch={false}
              className={getButtonClasses()}
            >
              <Route /> Start from a path
            </Link>
            <Link
              href={buildHref('/recipes/edit', { catalogue: query.catalogue })}
              prefetch={false}
              className={getButtonClasses('primary')}
            >
              <Plus /> New scenario
            </Link>
          </div>
          <ScenarioQuestionForm key={catalogue} {...{ catalogue, writer }} />
          {shown.length > 0 ? (
            <SavedRecipeList recipes={shown} {...{ query, catalogue, targets }} />
          ) : (
            <div className="rounded-lg border bg-panel">
              <EmptyState
                title="Nothing is saved here"
                text="Write a new scenario, click a path together, or open a sampled recipe on Explore and edit it."
              />
            </div>
          )}
        </div>
      </div>
    </main>
  );
}
