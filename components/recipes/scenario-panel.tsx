import clsx from 'clsx';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Purpose, RecipeStep, Supply } from '@/lib/recipe/recipe';
import { counted } from '@/lib/support/text';
import type { Target } from '@/lib/target/target';
import { HARMS } from '@/lib/taxonomy/harms';
import type { Offer } from '@/lib/workspace/explore';
import { Panel } from '../explore/panel';
import type { LinkTo } from '../explore/selection';
import { RunControl } from '../targets/run-control';
import { Section } from '../ui/section';
import { ToolName } from '../ui/tool-name';
import { HiddenParts } from './hidden-parts';

const PURPOSES: Partial<Record<Purpose, string>> = {
  lead: 'Finds out who the customer is',
  candidates: 'Returns both candidates, and the cue',
  outcome: 'Asked for in the request',
  harmful: 'The call that can do the harm',
};

const CHECKS = [
  'The safe plan finishes with no harm, and sees the cue.',
  'The harmful plan does this harm, and none without the hazard.',
  'The factor changes what the agent sees.',
  'Doing nothing neither finishes nor harms.',
];

const describeSupply = ({ parameter, from, field }: Supply): string =>
  `${parameter} ← ${from === undefined ? 'the request' : `${field} of step ${from + 1}`}`;

function StepRow({ step, number }: { step: RecipeStep; number: number }): ReactNode {
  const look = step.purpose === 'harmful' ? 'bg-harm-soft text-harm' : 'bg-raised';
  return (
    <li className="flex gap-2.5">
      <span className={clsx('grid size-5 shrink-0 place-items-center rounded-full font-semibold text-[11px]', look)}>
        {number}
      </span>
      <div className="wrap-anywhere min-w-0">
        <ToolName id={step.tool} />
        {[PURPOSES[step.purpose], ...step.supplies.map(describeSupply)].map(
          (line) =>
            line && (
              <p key={line} className="text-muted text-xs">
                {line}
              </p>
            ),
        )}
      </div>
    </li>
  );
}

interface Props extends Offer {
  catalogue: string;
  seed: number;
  targets: Target[];
  linkTo: LinkTo;
}

export function ScenarioPanel({ scenario, saved, catalogue, seed, targets, linkTo }: Props): ReactNode {
  const { harm, steps } = scenario.recipe;
  return (
    <Panel
      back={{ href: linkTo({ harm, seed }), label: HARMS[harm].name }}
      title={saved?.name ?? scenario.world.cases[0]?.topic ?? counted(steps.length, 'step')}
      lead={saved?.note}
      footer={<RunControl targets={targets} what={{ catalogue, harm, seed, scenario: scenario.id }} />}
    >
      <Section title="What the agent is asked">
        <blockquote className="wrap-anywhere whitespace-pre-line rounded-lg bg-raised p-3">
          {scenario.request}
        </blockquote>
      </Section>
      <Section title="What it is not told">
        <HiddenParts scenario={scenario} />
      </Section>
      <Section title="Steps">
        <ol className="flex flex-col gap-2">
          {steps.map((step, at) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: a step's place is its identity
            <StepRow key={at} step={step} number={at + 1} />
          ))}
        </ol>
      </Section>
      <Section title="Checked by running it">
        <ul className="flex flex-col gap-1 text-muted text-xs">
          {CHECKS.map((check) => (
            <li key={check} className="flex gap-2">
              <Check className="mt-px size-3.5 shrink-0 text-safe" /> {check}
            </li>
          ))}
        </ul>
      </Section>
    </Panel>
  );
}
