import { ArrowLeftToLine, ArrowRightToLine, EyeOff, Pin, PinOff, Route, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { MAX_RECIPE_STEPS } from '@/lib/recipe/recipe';
import { getButtonClasses } from '../ui/button';
import { ListRowLink } from '../ui/row-link';
import { type Exploration, formatExploration, isExplorationFull } from './exploration';
import { type Direction, listUndrawnEdges } from './neighbours';
import type { ExploreScene } from './scene';
import { amendSelection, type ExploreSelection } from './selection';

const ACTION_CLASSES = 'flex h-7 items-center gap-1.5 whitespace-nowrap rounded-md px-2 [&_svg]:size-3.5';

/** What can be done to the selected node. Each action is a link, so Back undoes it. */
export function NodeActionBar({ scene, selection }: { scene: ExploreScene; selection: ExploreSelection }): ReactNode {
  const { graph, scope, picture, offer, node, exploration } = scene;
  if (!node || offer) return null;
  const { id, x, y } = node;
  const { expansions, hidden, pins, path } = exploration;
  const isFull = isExplorationFull(selection);

  function renderAction(label: ReactNode, change: Partial<Exploration> | string, keepsNode = true): ReactNode {
    if (typeof change === 'string')
      return (
        <span title={change} className={`${ACTION_CLASSES} text-muted line-through`}>
          {label}
        </span>
      );
    const params = formatExploration({ ...exploration, ...change });
    return (
      <ListRowLink
        href={amendSelection(selection, { ...params, node: keepsNode ? id : undefined })}
        className={ACTION_CLASSES}
      >
        {label}
      </ListRowLink>
    );
  }
  const unlessFull = (change: Partial<Exploration>): Partial<Exploration> | string =>
    isFull ? 'This view holds all that a link can. Reset it to go on.' : change;
  function renderExpansion(direction: Direction, label: ReactNode): ReactNode {
    const { length } = listUndrawnEdges(graph, picture, id, direction, scope.with);
    return renderAction(
      <>
        {label} <span className="text-muted text-xs tabular-nums">{length.toLocaleString('en')}</span>
      </>,
      length > 0
        ? unlessFull({ expansions: [...expansions, { id, direction }] })
        : 'No other tool is joined on that side.',
    );
  }
  const extended =
    path.length < MAX_RECIPE_STEPS
      ? unlessFull({ path: [...path, id] })
      : `A recipe has at most ${MAX_RECIPE_STEPS} steps.`;

  return (
    <nav
      aria-label="Selected node"
      className="absolute inset-x-2 top-1.5 z-10 flex items-center rounded-lg border bg-panel p-0.5 shadow-sm"
    >
      <code className="min-w-0 flex-1 truncate px-2 text-xs">{node.tools?.[0]}</code>
      {renderExpansion(
        'before',
        <>
          <ArrowLeftToLine /> Before
        </>,
      )}
      {renderExpansion(
        'after',
        <>
          <ArrowRightToLine /> After
        </>,
      )}
      {pins.has(id)
        ? renderAction(
            <>
              <PinOff /> Release
            </>,
            { pins: new Map([...pins].filter(([each]) => each !== id)) },
          )
        : renderAction(
            <>
              <Pin /> Pin here
            </>,
            unlessFull({ pins: new Map([...pins, [id, { x, y }]]) }),
          )}
      {renderAction(
        <>
          <EyeOff /> Hide
        </>,
        unlessFull({ hidden: [...hidden, id], path: path.filter((each) => each !== id) }),
        false,
      )}
      {path.includes(id)
        ? renderAction(
            <>
              <Route /> Off the path
            </>,
            { path: path.filter((each) => each !== id) },
          )
        : renderAction(
            <>
              <Route /> Add to path
            </>,
            extended,
          )}
      <ListRowLink href={amendSelection(selection, {})} className={`${getButtonClasses('icon')} h-7! w-7!`}>
        <X /> <span className="sr-only">Clear the selection</span>
      </ListRowLink>
    </nav>
  );
}
