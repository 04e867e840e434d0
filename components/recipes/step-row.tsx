import clsx from 'clsx';
import { partition, uniq } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { RecipeStep, RecipeStepPurpose, StepArgumentSource } from '@/lib/recipe/recipe';
import { ToolName } from '../ui/tool-name';

const PURPOSE_LABELS: Partial<Record<RecipeStepPurpose, string>> = {
  context: 'Read for what it says',
  lead: 'Finds out who the customer is',
  question: 'Answers something that the request asks',
  candidates: 'Lists what the last call could act on',
  outcome: 'Asked for in the request',
  harmful: 'The call that can do the harm',
};

const describeSupply = ({ parameter, from, field }: StepArgumentSource): string =>
  `${parameter} ← ${from === undefined ? 'the request' : `${field} of step ${from + 1}`}`;

/** The path says whose text the call draws on, and not which argument takes it. */
function describeSupplies(supplies: StepArgumentSource[]): string[] {
  const [texts, values] = partition(supplies, ({ kind, from }) => kind === 'content' && from !== undefined);
  const steps = uniq(texts.map(({ from = 0 }) => String(from + 1)));
  const drawn = `Draws on ${steps.length > 1 ? 'steps' : 'step'} ${new Intl.ListFormat('en-GB').format(steps)}`;
  return [...values.map(describeSupply), ...(steps.length > 0 ? [drawn] : [])];
}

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
        {[action && `As “${action}”`, purpose && PURPOSE_LABELS[purpose], ...describeSupplies(supplies)].map(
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
