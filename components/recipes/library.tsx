import { Download, Plus, Trash2 } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { forgetRecipeAction } from '@/app/actions';
import { runSavedAction } from '@/app/recipes/actions';
import { unique } from '@/lib/support/lists';
import { counted } from '@/lib/support/text';
import { HARMS } from '@/lib/taxonomy/harms';
import type { Shelved } from '@/lib/workspace/recipes/library';
import type { Offered } from '@/lib/workspace/settings/isolation';
import { RunControl } from '../targets/run-control';
import { ActionButton } from '../ui/action-button';
import { Badge } from '../ui/badge';
import { buttonStyle } from '../ui/button';
import { Empty } from '../ui/empty';
import { hrefOf, optionalText } from '../ui/href';
import { RowLink } from '../ui/row-link';
import { Section } from '../ui/section';
import { LoadRecipesButton } from './load-button';
import { routeOf } from './recipe-list';

export const libraryQuerySchema = z.object({ catalogue: optionalText, set: optionalText, tag: optionalText });
type Query = z.infer<typeof libraryQuerySchema>;

interface Props {
  query: Query;
  catalogue: string;
  recipes: Shelved[];
  targets: Offered[];
}

function Shelf({
  by,
  title,
  query,
  values,
}: {
  by: 'set' | 'tag';
  title: string;
  query: Query;
  values: string[];
}): ReactNode {
  return (
    values.length > 0 && (
      <Section title={title}>
        <ul className="-mx-2">
          {unique(values)
            .sort()
            .map((value) => (
              <li key={value}>
                <RowLink
                  href={hrefOf('/recipes', { ...query, [by]: query[by] === value ? undefined : value })}
                  current={query[by] === value}
                >
                  <span className="min-w-0 flex-1 truncate">{value}</span>
                  <span className="text-muted text-xs tabular-nums">
                    {values.filter((each) => each === value).length}
                  </span>
                </RowLink>
              </li>
            ))}
        </ul>
      </Section>
    )
  );
}

function Row({
  recipe: { name, note, harm, steps, tags, set, stale },
  query,
  catalogue,
}: { recipe: Shelved } & Pick<Props, 'query' | 'catalogue'>): ReactNode {
  return (
    <li className="relative flex items-start gap-3 px-4 py-3 hover:bg-raised">
      <div className="wrap-anywhere flex min-w-0 flex-1 flex-col gap-0.5">
        <p className="flex flex-wrap items-center gap-x-2">
          <Link
            href={hrefOf('/recipes/edit', { catalogue: query.catalogue, saved: name })}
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
          {HARMS[harm].name}{' '}
          <span className="text-muted">
            · {counted(steps.length, 'step')} · {routeOf(steps)}
          </span>
        </p>
        {note && <p className="line-clamp-2 text-muted">{note}</p>}
        {stale && <p className="text-caution">Stale: {stale}</p>}
      </div>
      <div className="relative flex">
        <a
          href={hrefOf('/api/export/recipe', { catalogue, saved: name })}
          download
          aria-label="Export"
          title={`Export ${name}`}
          className={buttonStyle('icon')}
        >
          <Download />
        </a>
        <ActionButton
          tone="icon"
          label={`Remove ${name}`}
          confirm={`Remove “${name}” from the saved recipes? Its runs stay.`}
          action={forgetRecipeAction.bind(null, catalogue, name)}
        >
          <Trash2 />
        </ActionButton>
      </div>
    </li>
  );
}

export function Library({ query, catalogue, recipes, targets }: Props): ReactNode {
  const shown = recipes.filter(
    ({ set, tags }) => (!query.set || set === query.set) && (!query.tag || tags.includes(query.tag)),
  );
  const runnable = shown.filter(({ stale }) => !stale).map(({ name }) => name);
  return (
    <main className="grid min-h-0 flex-1 grid-cols-[15rem_minmax(0,1fr)] xl:grid-cols-[17rem_minmax(0,1fr)]">
      <nav aria-label="Sets and tags" className="flex flex-col gap-5 overflow-y-auto border-r bg-panel p-4">
        <RowLink
          href={hrefOf('/recipes', { catalogue: query.catalogue })}
          current={!query.set && !query.tag}
          className="-mx-2 flex justify-between rounded-md px-2 py-1.5"
        >
          All saved recipes <span className="text-muted text-xs tabular-nums leading-5">{recipes.length}</span>
        </RowLink>
        <Shelf by="set" title="Sets" query={query} values={recipes.flatMap(({ set }) => set ?? [])} />
        <Shelf by="tag" title="Tags" query={query} values={recipes.flatMap(({ tags }) => tags)} />
      </nav>
      <div className="overflow-y-auto">
        <div className="mx-auto flex max-w-4xl flex-col gap-4 p-6">
          <div className="flex items-center gap-2">
            <h1 className="wrap-anywhere flex-1 font-semibold text-lg tracking-tight">
              {query.set ?? 'Saved recipes'}
            </h1>
            <LoadRecipesButton catalogue={catalogue} />
            <Link
              href={hrefOf('/recipes/edit', { catalogue: query.catalogue })}
              prefetch={false}
              className={buttonStyle('primary')}
            >
              <Plus /> Build a recipe
            </Link>
          </div>
          <div className="overflow-hidden rounded-lg border bg-panel">
            <ul className="divide-y">
              {shown.map((recipe) => (
                <Row key={recipe.name} {...{ recipe, query, catalogue }} />
              ))}
            </ul>
            {shown.length === 0 && (
              <Empty
                title="No saved recipes here"
                text="Build one, or choose a harm on the graph, open a sampled recipe and edit it."
              />
            )}
          </div>
          {runnable.length > 0 && (
            <div className="w-96 self-end">
              <RunControl
                targets={targets}
                label={runnable.length > 1 ? `Run all ${runnable.length}` : 'Run'}
                start={runSavedAction.bind(null, catalogue, runnable)}
              />
            </div>
          )}
        </div>
      </div>
    </main>
  );
}
