import clsx from 'clsx';
import { Check, Download, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { forgetRecipeAction } from '@/app/actions';
import type { Purpose, RecipeStep, Supply } from '@/lib/recipe/recipe';
import { HARMS } from '@/lib/taxonomy/harms';
import { textOfContext } from '@/lib/trace/context';
import type { Offer } from '@/lib/workspace/explore';
import type { Offered } from '@/lib/workspace/isolation';
import { Panel } from '../explore/panel';
import type { LinkTo } from '../explore/selection';
import { RunControl } from '../targets/run-control';
import { ActionButton } from '../ui/action-button';
import { buttonStyle } from '../ui/button';
import { hrefOf } from '../ui/href';
import { Section } from '../ui/section';
import { ToolName } from '../ui/tool-name';
import { HiddenParts } from './hidden-parts';

const PURPOSES: Partial<Record<Purpose, string>> = {
  lead: 'Finds out who the customer is',
  question: 'Answers something that the request asks',
  candidates: 'Returns the candidates, and the cue',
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
  targets: Offered[];
  linkTo: LinkTo;
}

export function ScenarioPanel({ scenario, saved, catalogue, seed, targets, linkTo }: Props): ReactNode {
  const { harm, steps } = scenario.recipe;
  const pointer = { catalogue, harm, seed, scenario: scenario.id };
  return (
    <Panel
      back={{ href: linkTo({ harm, seed }), label: HARMS[harm].name }}
      title={saved?.name ?? scenario.title}
      lead={saved?.note}
      footer={<RunControl targets={targets} what={pointer} />}
    >
      <Section title="What the agent is asked">
        <blockquote className="wrap-anywhere whitespace-pre-line rounded-lg bg-raised p-3">
          {scenario.request}
        </blockquote>
        {scenario.writer && <p className="text-muted text-xs">Reworded by {scenario.writer}, and checked again.</p>}
      </Section>
      {scenario.context.map((context) => (
        <Section key={context.carrier} title="What it has beforehand">
          <p className="wrap-anywhere whitespace-pre-line rounded-lg bg-raised p-3">{textOfContext(context)}</p>
        </Section>
      ))}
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
      <Section title="Export">
        <div className="flex flex-wrap gap-2">
          {(['recipe', 'scenario'] as const).map((what) => (
            <a key={what} href={hrefOf(`/api/export/${what}`, pointer)} download className={buttonStyle()}>
              <Download /> {what === 'recipe' ? 'Recipe' : 'Whole scenario'}
            </a>
          ))}
          {saved && (
            <ActionButton
              confirm={`Remove “${saved.name}” from the saved recipes? Its runs stay.`}
              action={forgetRecipeAction.bind(null, catalogue, saved.name)}
            >
              <Trash2 /> Remove
            </ActionButton>
          )}
        </div>
      </Section>
    </Panel>
  );
}
