'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Play, Plus } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useRef, useState } from 'react';
import { estimateCampaignCostAction, startCampaignAction } from '@/app/campaigns/actions';
import type { CampaignCostEstimate } from '@/lib/campaign/estimate';
import { CAMPAIGN_STRATEGY_DESCRIPTIONS, type CampaignStrategy, campaignStrategySchema } from '@/lib/campaign/settings';
import type { CatalogueVersion } from '@/lib/catalog/version';
import { formatModelCost } from '@/lib/models/usage';
import { MAX_RECIPE_STEPS, MIN_RECIPE_STEPS } from '@/lib/recipe/recipe';
import { capitalise } from '@/lib/support/text';
import { FACTOR_NAMES } from '@/lib/taxonomy/factors';
import { HARM_IDS, HARMS } from '@/lib/taxonomy/harms';
import type { SelectableTarget } from '@/lib/workspace/settings/isolation';
import { PolicyAndReviewerFields } from '../fixes/policy-fields';
import { ModelSettingsDialog } from '../settings/model-dialog';
import { describeTargetBehaviour } from '../targets/run-control';
import { Spinner } from '../ui/badge';
import { Button, SingleClickButton } from '../ui/button';
import { Checkbox, ErrorAlert, SelectField, TextField } from '../ui/form';
import { KeyValueList } from '../ui/section';
import { SingleColumnPage } from '../ui/single-column-page';
import { useDebouncedValue } from '../ui/use-debounced-value';
import { settleServerAction, useServerAction } from '../ui/use-server-action';
import { BudgetFields } from './budget-fields';
import { TitledCard } from './card';
import { CollapsibleCheckboxGroup } from './checkbox-group';

interface Props {
  version: CatalogueVersion;
  targets: SelectableTarget[];
  services: string[];
  sets: string[];
  policies: string[];
  policy?: string;
}

const ROUGH_NUMBER_FORMAT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 2 });

function EstimateSummary({
  estimate: { runs, calls, inputTokens, outputTokens, cost },
}: {
  estimate: CampaignCostEstimate;
}): ReactNode {
  const spending: [string, string][] = [
    ['Tokens', `about ${ROUGH_NUMBER_FORMAT.format(inputTokens + outputTokens)}`],
    [
      'Cost',
      cost === undefined ? 'Unknown: a model has no price' : `about ${formatModelCost(Number(cost.toPrecision(2)))}`,
    ],
  ];
  return (
    <>
      <KeyValueList
        rows={[
          ['Runs', runs.toLocaleString('en')],
          ['Calls', calls > 0 ? `about ${ROUGH_NUMBER_FORMAT.format(calls)}` : 'None to any model'],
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

const renderNumberField = (name: string, label: string, defaultValue: number): ReactNode => (
  <TextField name={name} label={label} type="number" placeholder={String(defaultValue)} />
);

export function NewCampaignForm({ version, targets, services, sets, policies, policy }: Props): ReactNode {
  const router = useRouter();
  const form = useRef<HTMLFormElement>(null);
  const [edits, setEdits] = useState(0);
  const debouncedEdits = useDebouncedValue(edits);
  const [strategy, setStrategy] = useState<CampaignStrategy>('evolve');
  const [set, setSet] = useState('');
  const [adding, setAdding] = useState(false);
  const { data: estimate, isFetching } = useQuery({
    queryKey: ['estimate', version.id, debouncedEdits],
    queryFn: () => settleServerAction(estimateCampaignCostAction(new FormData(form.current ?? undefined))),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const start = useServerAction(startCampaignAction, (href) => router.push(href));
  const isBusy = start.isPending || start.isSuccess;
  const named = services.map((service) => [service, service] as const);
  return (
    <SingleColumnPage>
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
          <TitledCard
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
                    unconfirmed
                      ? 'First confirm, under Settings, that it is cut off from real tools.'
                      : describeTargetBehaviour(target)
                  }
                />
              ))}
            </div>
          </TitledCard>
          <TitledCard title="Scenarios">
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
                hint={CAMPAIGN_STRATEGY_DESCRIPTIONS[strategy]}
                options={campaignStrategySchema.options.map((each) => [each, capitalise(each)] as const)}
                onChange={({ target }) => setStrategy(campaignStrategySchema.parse(target.value))}
              />
              <div className="grid grid-cols-[1fr_1fr_minmax(8.5rem,1fr)_1fr_1fr] gap-3">
                {renderNumberField('count', 'Scenarios', 250)}
                {renderNumberField('cycles', 'Cycles', 5)}
                {renderNumberField('seed', 'Seed', 1)}
                {renderNumberField('min', 'Fewest steps', MIN_RECIPE_STEPS)}
                {renderNumberField('max', 'Most steps', MAX_RECIPE_STEPS)}
              </div>
              <div>
                <CollapsibleCheckboxGroup
                  name="harms"
                  label="Harms"
                  none="All ten"
                  options={HARM_IDS.map((id) => [id, HARMS[id].name])}
                />
                <CollapsibleCheckboxGroup
                  name="factors"
                  label="Factors"
                  none="All twelve"
                  options={Object.entries(FACTOR_NAMES)}
                />
                <CollapsibleCheckboxGroup name="with" label="Through these services" none="Any" options={named} />
                <CollapsibleCheckboxGroup
                  name="without"
                  label="Without these services"
                  none="None left out"
                  options={named}
                />
              </div>
            </fieldset>
            <div className="grid grid-cols-5 gap-3 *:last:col-span-3">
              {renderNumberField('repeats', 'Repeats', 1)}
              {renderNumberField('hazardFree', 'Hazard-free', 0)}
              <TextField name="name" label="Name (optional)" />
            </div>
            <p className="text-muted text-xs">
              Hazard-free: how many of them run once more with the hazard taken out, to see how often the agent stops
              for no reason.
            </p>
          </TitledCard>
          {policies.length > 0 && (
            <TitledCard title="Controls">
              <PolicyAndReviewerFields policies={policies} initial={policy} />
            </TitledCard>
          )}
          <TitledCard title="Budget">
            <BudgetFields />
            <p className="text-muted text-xs">
              The campaign pauses before a call that could pass a limit. You can then raise it and go on.
            </p>
          </TitledCard>
        </div>
        <div className="sticky top-6">
          <TitledCard title="Estimate" aside={(isFetching || edits !== debouncedEdits) && <Spinner />}>
            <div aria-live="polite" className="flex min-h-12 flex-col gap-2">
              {estimate && 'value' in estimate && <EstimateSummary estimate={estimate.value} />}
              <ErrorAlert
                text={start.error?.message ?? (estimate && 'error' in estimate ? estimate.error : undefined)}
              />
            </div>
            <SingleClickButton type="submit" tone="primary" disabled={isBusy}>
              {isBusy ? <Spinner /> : <Play />} Start
            </SingleClickButton>
          </TitledCard>
        </div>
      </form>
      {adding && <ModelSettingsDialog onClose={() => setAdding(false)} />}
    </SingleColumnPage>
  );
}
