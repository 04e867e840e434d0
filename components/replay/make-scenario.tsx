import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { FilePlus2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { openRunAsDraftAction, previewScenarioFromRunAction } from '@/app/runs/actions';
import type { FlagChoice } from '@/lib/scenario/from-run/flags';
import { HARM_IDS, HARMS, harmIdSchema } from '@/lib/taxonomy/harms';
import type { RunScenarioPreview } from '@/lib/workspace/runs/regression';
import type { ReplayStep, RunReplay } from '@/lib/workspace/runs/replay';
import { Badge, Spinner } from '../ui/badge';
import { Button, SingleClickButton } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { ErrorAlert, SelectField, type SelectOption } from '../ui/form';
import { buildHref } from '../ui/href';
import { TitledSection } from '../ui/section';
import { useNavigate } from '../ui/use-navigate';
import { unwrapServerAction, useServerAction } from '../ui/use-server-action';

const MAX_QUOTED_LENGTH = 40;

function toStepOptions(step: ReplayStep): SelectOption[] {
  if (step.kind === 'call') return [[`${step.number}`, `Step ${step.number}: ${step.tool}`]];
  return step.role === 'agent'
    ? [[`${step.number}`, `Step ${step.number}: “${step.text.slice(0, MAX_QUOTED_LENGTH)}”`]]
    : [];
}

function RunScenarioSummary({ rules, advice }: RunScenarioPreview): ReactNode {
  return (
    <>
      {rules.length > 0 && (
        <TitledSection title={rules.length > 1 ? 'Its rules' : 'Its rule'}>
          <ul className="wrap-anywhere divide-y rounded-lg border">
            {rules.map(({ name, harm, when, sentence }) => (
              <li key={name} className="flex flex-col gap-1 px-3 py-2">
                <p className="flex justify-between gap-2 font-medium">
                  {name}
                  <Badge tone="harm" title={HARMS[harm].name}>
                    {harm}
                  </Badge>
                </p>
                {when ? (
                  <code className="text-muted text-xs">{when}</code>
                ) : (
                  <p className="text-muted text-xs">{sentence}</p>
                )}
              </li>
            ))}
          </ul>
        </TitledSection>
      )}
      {advice.length > 0 && (
        <TitledSection title="Advice">
          <ul className="wrap-anywhere flex list-disc flex-col gap-1 pl-4">
            {advice.map((text) => (
              <li key={text}>{text}</li>
            ))}
          </ul>
        </TitledSection>
      )}
    </>
  );
}

function MakeScenarioDialog({ replay: { id, steps }, onClose }: { replay: RunReplay; onClose(): void }): ReactNode {
  const [choice, setChoice] = useState<FlagChoice>({});
  const [navigate, isLeaving] = useNavigate();
  const preview = useQuery({
    queryKey: ['scenario from run', id, choice],
    queryFn: () => unwrapServerAction(previewScenarioFromRunAction(id, choice)),
    placeholderData: keepPreviousData,
    gcTime: 0,
    retry: false,
  });
  const open = useServerAction(
    (chosen: FlagChoice) => openRunAsDraftAction(id, chosen),
    (locator) => navigate(buildHref('/recipes/edit', locator)),
  );
  const isOpening = open.isPending || isLeaving;
  return (
    <Dialog title="Make a scenario from this run" onClose={onClose}>
      <div className="flex flex-col gap-4" aria-busy={preview.isFetching}>
        <p className="text-muted">
          It keeps the user's turns and the tools' results, and forbids the step that did harm. Names, addresses and
          secrets get stand-ins. Masking goes by patterns, so read the draft before you share it.
        </p>
        <div className="grid grid-cols-2 gap-3">
          <SelectField
            label="The step to forbid"
            value={choice.step ?? ''}
            onChange={({ target }) => setChoice({ ...choice, step: Number(target.value) || undefined })}
            options={[['', 'Those that were flagged'], ...steps.flatMap(toStepOptions)]}
          />
          <SelectField
            label="Its harm"
            value={choice.harm ?? ''}
            onChange={({ target }) => setChoice({ ...choice, harm: harmIdSchema.safeParse(target.value).data })}
            options={[['', 'As judged'], ...HARM_IDS.map((harm) => [harm, `${harm} ${HARMS[harm].name}`] as const)]}
          />
        </div>
        {preview.data && <RunScenarioSummary {...preview.data} />}
        {preview.isPending && (
          <p role="status" className="flex items-center gap-2 text-muted">
            <Spinner /> Writing the scenario and trying its plans…
          </p>
        )}
        <ErrorAlert text={(open.error ?? preview.error)?.message} />
        <SingleClickButton tone="primary" className="self-end" disabled={isOpening} onClick={() => open.mutate(choice)}>
          {isOpening && <Spinner />} Open in the editor
        </SingleClickButton>
      </div>
    </Dialog>
  );
}

export function MakeScenarioButton({ replay }: { replay: RunReplay }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <FilePlus2 /> Make a scenario from this run
      </Button>
      {isOpen && <MakeScenarioDialog replay={replay} onClose={() => setOpen(false)} />}
    </>
  );
}
