import { partition } from 'es-toolkit';
import { LayoutList } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Tool } from '@/lib/catalog/tool';
import type { Graph } from '@/lib/graph/graph';
import { listDescriptionFlags } from '@/lib/profile/description-flags';
import { hasOpaqueArgument, isNotUnderstood, type Profile } from '@/lib/profile/profile';
import { formatCount, toAlphanumeric } from '@/lib/support/text';
import { getButtonClasses } from '../ui/button';
import { ListRowLink } from '../ui/row-link';
import { ToolName } from '../ui/tool-name';
import type { CatalogueLinkBuilder, CatalogueQuery, ToolListFilter } from './query';
import { ToolSearchBar } from './search';
import { ToolProfileBadges } from './tool-badges';

const PER_PAGE = 100;

const isCorrected = ({ effects, harms, dismissed, parameters, recordBy }: Profile): boolean =>
  [...effects, ...harms, ...dismissed].some(({ origin }) => origin !== 'rule') ||
  Boolean(recordBy) ||
  parameters.some(({ corrected }) => corrected);

function isFlagged(graph: Graph, id: string): boolean {
  const tool = graph.tools.get(id);
  return tool !== undefined && listDescriptionFlags(tool).length > 0;
}

/** Matches in the id come before matches in the description. With no search, what was not understood comes first. */
function filterTools(graph: Graph, { q = '', service, show }: CatalogueQuery): Tool[] {
  const joined = new Set([...graph.corrected.values()].flatMap(({ from, to }) => [from, to]));
  const filters: Record<ToolListFilter, (id: string, profiles?: Profile[]) => unknown> = {
    unknown: (_, profiles) => profiles?.some(isNotUnderstood),
    writes: (_, profiles) => profiles?.some(({ readOnly }) => !readOnly),
    opaque: (_, profiles) => profiles?.some(hasOpaqueArgument),
    flagged: (id) => isFlagged(graph, id),
    corrected: (id, profiles) => !profiles || joined.has(id) || profiles.some(isCorrected),
    off: (_, profiles) => !profiles,
  };
  const isUnplaced = ({ id }: Tool): boolean => Boolean(filters.unknown(id, graph.profiles.get(id)));
  const tools = [...graph.services.values()]
    .flatMap((each) => (!service || each.name === service ? each.tools : []))
    .filter(({ id }) => !show || filters[show](id, graph.profiles.get(id)));
  if (!q.trim()) return partition(tools, isUnplaced).flat();
  const terms = q.toLowerCase().split(/\s+/).filter(Boolean);
  const named = new Set(
    tools.filter(({ id }) => terms.every((term) => toAlphanumeric(id).includes(toAlphanumeric(term)))),
  );
  const described = tools.filter(
    (tool) => !named.has(tool) && terms.every((term) => `${tool.id} ${tool.description}`.toLowerCase().includes(term)),
  );
  return [...named, ...described];
}

export function CatalogueToolList({
  graph,
  query,
  linkTo,
}: {
  graph: Graph;
  query: CatalogueQuery;
  linkTo: CatalogueLinkBuilder;
}): ReactNode {
  const found = filterTools(graph, query);
  const { page = 1, tool, action } = query;
  const pageLink = (to: number, label: string): ReactNode => (
    <ListRowLink href={linkTo({ page: to, tool, action })} className={getButtonClasses()}>
      {label}
    </ListRowLink>
  );
  return (
    <nav aria-label="Tools" className="flex min-h-0 flex-col border-r bg-panel">
      <div className="border-b p-2">
        <ListRowLink href={linkTo({})} current={!tool} className="flex items-center gap-2 rounded-md px-2 py-1.5">
          <LayoutList className="size-4" /> Services, corrections and versions
        </ListRowLink>
      </div>
      <ToolSearchBar services={[...graph.services.keys()]} />
      <ul key={page} className="flex-1 overflow-y-auto p-2">
        {found.slice((page - 1) * PER_PAGE, page * PER_PAGE).map(({ id }) => (
          <li key={id}>
            <ListRowLink
              href={linkTo({ tool: id })}
              current={id === tool}
              className="flex flex-col gap-1 rounded-md px-2 py-2"
            >
              <ToolName id={id} />
              <ToolProfileBadges profiles={graph.profiles.get(id)} isFlagged={isFlagged(graph, id)} />
            </ListRowLink>
          </li>
        ))}
        {found.length === 0 && <li className="p-3 text-muted">No tool matches.</li>}
      </ul>
      <div className="flex h-12 shrink-0 items-center gap-2 border-t px-3">
        <p role="status" className="mr-auto text-muted">
          {formatCount(found.length, 'tool')}
        </p>
        {page > 1 && pageLink(page - 1, 'Previous')}
        {page * PER_PAGE < found.length && pageLink(page + 1, 'Next')}
      </div>
    </nav>
  );
}
