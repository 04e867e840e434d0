'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Play, Plus } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useRef, useState } from 'react';
import { estimateAction, startCampaignAction } from '@/app/campaigns/actions';
import type { Estimate } from '@/lib/campaign/estimate';
import { STRATEGIES, type Strategy, strategySchema } from '@/lib/campaign/settings';
import type { CatalogueVersion } from '@/lib/catalog/version';
import { describeCost } from '@/lib/models/usage';
import { MAX_STEPS, MIN_STEPS } from '@/lib/recipe/recipe';
import { capitalise } from '@/lib/support/text';
import { FACTOR_NAMES } from '@/lib/taxonomy/factors';
import { HARM_IDS, HARMS } from '@/lib/taxonomy/harms';
import type { Offered } from '@/lib/workspace/settings/isolation';
import { GuardFields } from '../fixes/guard-fields';
import { ModelDialog } from '../settings/model-dialog';
import { noteOn } from '../targets/run-control';
import { Spinner } from '../ui/badge';
import { Button, StartButton } from '../ui/button';
import { Checkbox, Fault, SelectField, TextField } from '../ui/form';
import { Facts } from '../ui/section';
import { Sheet } from '../ui/sheet';
import { useAction } from '../ui/use-action';
import { useSettled } from '../ui/use-settled';
import { BudgetFields } from './budget-fields';
import { Card } from './card';
import { Chips } from './chips';

interface Props {
  version: CatalogueVersion;
  targets: Offered[];
  services: string[];
  sets: string[];
  policies: string[];
  policy?: string;
}

const ROUGH = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 2 });

function EstimateFacts({
  estimate: { runs, calls, inputTokens, outputTokens, cost },
}: {
  estimate: Estimate;
}): ReactNode {
  const spending: [string, string][] = [
    ['Tokens', `about ${ROUGH.format(inputTokens + outputTokens)}`],
    [
      'Cost',
      cost === undefined ? 'Unknown: a model has no price' : `about ${describeCost(Number(cost.toPrecision(2)))}`,
    ],
  ];
  return (
    <>
      <Facts
        rows={[
          ['Runs', runs.toLocaleString('en')],
          ['Calls', calls > 0 ? `about ${ROUGH.format(calls)}` : 'None to any model'],
          ...(calls > 0 ? spending : []),
        ]}
      />
      {calls > 0 && (
        <p className="text-muted text-xs">
          For an agent that makes twice the calls that a task needs. A budget is the only limit.
        </p>
      )}
    </>
  );
}

const number = (name: string, label: string, usual: number): ReactNode => (
  <TextField name={name} label={label} type="number" placeholder={String(usual)} />
);

export function CampaignForm({ version, targets, services, sets, policies, policy }: Props): ReactNode {
  const router = useRouter();
  const form = useRef<HTMLFormElement>(null);
  const [edits, setEdits] = useState(0);
  const settled = useSettled(edits);
  const [strategy, setStrategy] = useState<Strategy>('evolve');
  const [set, setSet] = useState('');
  const [adding, setAdding] = useState(false);
  const { data: estimate, isFetching } = useQuery({
    queryKey: ['estimate', version.id, settled],
    queryFn: () => estimateAction(new FormData(form.current ?? undefined)),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const start = useAction(startCampaignAction, (href) => router.push(href));
  const isBusy = start.isPending || start.isSuccess;
  const named = services.map((service) => [service, service] as const);
  return (
    <Sheet>
      <h1 className="flex h-8 items-center font-semibold text-lg tracking-tight">New campaign on {version.name}</h1>
      <form
        ref={form}
        className="grid grid-cols-[minmax(0,1fr)_18rem] items-start gap-4"
        onChange={() => {
          setEdits(edits + 1);
          if (start.isError) start.reset();
        }}
        onSubmit={(event) => {
          event.preventDefault();
          if (!isBusy) start.mutate(new FormData(event.currentTarget));
        }}
      >
        <input type="hidden" name="catalogue" value={version.catalogue} />
        <div className="flex flex-col gap-4">
          <Card
            title="Targets"
            aside={
              <Button onClick={() => setAdding(true)}>
                <Plus /> Add a model
              </Button>
            }
          >
            <div className="wrap-anywhere grid grid-cols-2 gap-3">
              {targets.map(({ target, unconfirmed }, at) => (
                <Checkbox
                  key={target.name}
                  name="targets"
                  value={target.name}
                  label={target.name}
                  defaultChecked={at === 0}
                  disabled={unconfirmed}
                  hint={
                    unconfirmed ? 'First confirm, under Settings, that it is cut off from real tools.' : noteOn(target)
                  }
                />
              ))}
            </div>
          </Card>
          <Card title="Scenarios">
            {sets.length > 0 && (
              <SelectField
                name="set"
                label="Source"
                options={[
                  ['', 'Sampled from the graph'],
                  ...sets.map((each) => [each, `The saved set “${each}”`] as const),
                ]}
                onChange={({ target }) => setSet(target.value)}
              />
            )}
            <fieldset disabled={Boolean(set)} className="flex flex-col gap-3 disabled:hidden">
              <SelectField
                name="strategy"
                label="Strategy"
                hint={STRATEGIES[strategy]}
                options={strategySchema.options.map((each) => [each, capitalise(each)] as const)}
                onChange={({ target }) => setStrategy(strategySchema.parse(target.value))}
              />
              <div className="grid grid-cols-5 gap-3">
                {number('count', 'Scenarios', 250)}
                {number('cycles', 'Cycles', 5)}
                {number('seed', 'Seed', 1)}
                {number('min', 'Fewest steps', MIN_STEPS)}
                {number('max', 'Most steps', MAX_STEPS)}
              </div>
              <div>
                <Chips name="harms" label="Harms" none="All ten" options={HARM_IDS.map((id) => [id, HARMS[id].name])} />
                <Chips name="factors" label="Factors" none="All twelve" options={Object.entries(FACTOR_NAMES)} />
                <Chips name="with" label="Through these services" none="Any" options={named} />
                <Chips name="without" label="Without these services" none="None left out" options={named} />
              </div>
            </fieldset>
            <div className="grid grid-cols-5 gap-3 *:last:col-span-4">
              {number('repeats', 'Repeats', 1)}
              <TextField name="name" label="Name (optional)" />
            </div>
          </Card>
          {policies.length > 0 && (
            <Card title="Controls">
              <GuardFields policies={policies} initial={policy} />
            </Card>
          )}
          <Card title="Budget">
            <BudgetFields />
            <p className="text-muted text-xs">
              The campaign pauses before a call that could pass a limit. You can then raise it and go on.
            </p>
          </Card>
        </div>
        <div className="sticky top-6">
          <Card title="Estimate" aside={(isFetching || edits !== settled) && <Spinner />}>
            <div aria-live="polite" className="flex min-h-12 flex-col gap-2">
              {estimate && 'value' in estimate && <EstimateFacts estimate={estimate.value} />}
              <Fault text={start.error?.message ?? (estimate && 'error' in estimate ? estimate.error : undefined)} />
            </div>
            <StartButton type="submit" tone="primary" disabled={isBusy}>
              {isBusy ? <Spinner /> : <Play />} Start
            </StartButton>
          </Card>
        </div>
      </form>
      {adding && <ModelDialog onClose={() => setAdding(false)} />}
    </Sheet>
  );
}
