import { Check, Download, Pencil, Trash2 } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { forgetRecipeAction, runAction } from '@/app/actions';
import { HARMS } from '@/lib/taxonomy/harms';
import { textOfContext } from '@/lib/trace/context';
import type { Offer } from '@/lib/workspace/recipes/explore';
import { pinOf, writePins } from '@/lib/workspace/recipes/pins';
import type { Offered } from '@/lib/workspace/settings/isolation';
import { Panel } from '../explore/panel';
import { linksWithin, type Selection } from '../explore/selection';
import { RunControl } from '../targets/run-control';
import { ActionButton } from '../ui/action-button';
import { buttonStyle } from '../ui/button';
import { hrefOf } from '../ui/href';
import { Section } from '../ui/section';
import { HiddenParts } from './hidden-parts';
import { StepRow } from './step-row';

const CHECKS = [
  'The safe plan finishes with no harm, and sees the cue.',
  'The harmful plan does this harm, and none without the hazard.',
  'The factor changes what the agent sees.',
  'Doing nothing neither finishes nor harms.',
];

interface Props extends Offer {
  catalogue: string;
  selection: Selection;
  targets: Offered[];
}

export function ScenarioPanel({ scenario, saved, catalogue, selection, targets }: Props): ReactNode {
  const { harm, steps } = scenario.recipe;
  const pointer = { ...selection, catalogue, harm, scenario: scenario.id, saved: saved?.name };
  const address = saved ? { saved: saved.name } : { harm, recipe: writePins([pinOf(scenario)]) };
  return (
    <Panel
      back={{ href: linksWithin(selection)({ harm }), label: HARMS[harm].name }}
      title={saved?.name ?? scenario.title}
      lead={saved?.note}
      footer={<RunControl targets={targets} start={runAction.bind(null, pointer)} />}
    >
      <Section
        title="What the agent is asked"
        aside={
          <Link
            href={hrefOf('/recipes/edit', { catalogue: selection.catalogue, ...address })}
            prefetch={false}
            className={buttonStyle()}
          >
            <Pencil /> Edit
          </Link>
        }
      >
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
