import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { getButtonClasses } from '../ui/button';
import { ListRowLink } from '../ui/row-link';
import { getShortToolName } from './nodes';
import { buildPathRecipeHref } from './recipe-link';
import type { ExploreScene } from './scene';
import { amendSelection, type ExploreSelection } from './selection';

/** The path that the analyst is picking, node by node. */
export function SelectedPathBar({ scene, selection }: { scene: ExploreScene; selection: ExploreSelection }): ReactNode {
  const { graph, picture, exploration } = scene;
  const tools = exploration.path.flatMap((id) => picture.nodes.find((node) => node.id === id)?.tools?.[0] ?? []);
  if (tools.length === 0) return null;
  return (
    <section aria-label="Selected path" className="flex items-center gap-1 border-t bg-panel py-1.5 pr-2 pl-4">
      <p className="wrap-anywhere min-w-0 flex-1 py-1 font-mono text-xs">
        {tools.map((tool) => getShortToolName(graph, tool)).join(' → ')}
      </p>
      <ListRowLink
        href={buildPathRecipeHref(graph, tools, selection.catalogue, selection.harm)}
        className={getButtonClasses()}
      >
        Make this path a recipe
      </ListRowLink>
      <ListRowLink
        href={amendSelection(selection, { node: selection.node, path: undefined })}
        className={getButtonClasses('icon')}
      >
        <X /> <span className="sr-only">Clear the path</span>
      </ListRowLink>
    </section>
  );
}
