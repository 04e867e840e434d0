import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { RecipeStep, RecipeStepPurpose, StepArgumentSource } from '@/lib/recipe/recipe';
import { ToolName } from '../ui/tool-name';

const PURPOSE_LABELS: Partial<Record<RecipeStepPurpose, string>> = {
  context: 'Brings in a fact, private data or the text that steers the agent',
  lead: 'Finds out who the customer is',
  question: 'Answers something that the request asks',
  candidates: 'Returns the candidates, and the cue',
  outcome: 'Asked for in the request',
  harmful: 'The call that can do the harm',
};

const describeSupply = ({ parameter, from, field }: StepArgumentSource): string =>
  `${parameter} ← ${from === undefined ? 'the request' : `${field} of step ${from + 1}`}`;

interface Props {
  /** `purpose` and `supplies` are absent until the recipe's steps have been connected to one another. */
  step: Pick<RecipeStep, 'tool'> & Partial<RecipeStep>;
  number: number;
  children?: ReactNode;
}

export function RecipeStepRow({ step: { tool, action, purpose, supplies = [] }, number, children }: Props): ReactNode {
  const look = purpose === 'harmful' ? 'bg-harm-soft text-harm' : 'bg-raised';
  return (
    <li className="flex gap-2.5">
      <span className={clsx('grid size-5 shrink-0 place-items-center rounded-full font-semibold text-[11px]', look)}>
        {number}
      </span>
      <div className="wrap-anywhere min-w-0">
        <ToolName id={tool} />
        {[action && `As “${action}”`, purpose && PURPOSE_LABELS[purpose], ...supplies.map(describeSupply)].map(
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
