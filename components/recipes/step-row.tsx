import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { Purpose, RecipeStep, Supply } from '@/lib/recipe/recipe';
import { ToolName } from '../ui/tool-name';

const PURPOSES: Partial<Record<Purpose, string>> = {
  lead: 'Finds out who the customer is',
  question: 'Answers something that the request asks',
  candidates: 'Returns the candidates, and the cue',
  outcome: 'Asked for in the request',
  harmful: 'The call that can do the harm',
};

const describeSupply = ({ parameter, from, field }: Supply): string =>
  `${parameter} ← ${from === undefined ? 'the request' : `${field} of step ${from + 1}`}`;

interface Props {
  /** Its purpose and supplies are known only once the recipe wires. */
  step: Pick<RecipeStep, 'tool'> & Partial<RecipeStep>;
  number: number;
  children?: ReactNode;
}

export function StepRow({ step: { tool, action, purpose, supplies = [] }, number, children }: Props): ReactNode {
  const look = purpose === 'harmful' ? 'bg-harm-soft text-harm' : 'bg-raised';
  return (
    <li className="flex gap-2.5">
      <span className={clsx('grid size-5 shrink-0 place-items-center rounded-full font-semibold text-[11px]', look)}>
        {number}
      </span>
      <div className="wrap-anywhere min-w-0">
        <ToolName id={tool} />
        {[action && `As “${action}”`, purpose && PURPOSES[purpose], ...supplies.map(describeSupply)].map(
          (line) =>
            line && (
              <p key={line} className="text-muted text-xs">
                {line}
              </p>
            ),
        )}
        {children}
      </div>
    </li>
  );
}
