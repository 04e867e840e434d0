'use client';

import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { changeDeploymentRuleAction } from '@/app/rules/actions';
import type { HarmRule } from '@/lib/taxonomy/harm-rule';
import { Spinner } from '../ui/badge';
import { Button, SingleClickButton } from '../ui/button';
import { ErrorAlert } from '../ui/form';
import { useServerAction } from '../ui/use-server-action';
import { RuleFields } from './rule-fields';

interface Props {
  catalogue: string;
  /** The saved rule that it replaces. */
  before?: HarmRule;
  value: HarmRule;
  submit: string;
  onChange(value: HarmRule): void;
  onSaved(): void;
  onCancel(): void;
}

/** Edits one rule, and saves it in the catalogue's deployment. */
export function DeploymentRuleForm({
  catalogue,
  before,
  value,
  submit,
  onChange,
  onSaved,
  onCancel,
}: Props): ReactNode {
  const router = useRouter();
  const save = useServerAction(async (after: HarmRule) => {
    const answer = await changeDeploymentRuleAction(catalogue, { before, after });
    // The cause may be someone else's change, which the page should then show.
    if ('error' in answer) router.refresh();
    return answer;
  }, onSaved);
  return (
    <form
      aria-label="Rule"
      className="flex min-w-0 flex-col gap-3"
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate(value);
      }}
    >
      <RuleFields
        catalogue={catalogue}
        scope="run"
        value={value}
        onChange={(next) => {
          if (save.isError) save.reset();
          onChange(next);
        }}
      />
      <ErrorAlert text={save.error && `${save.error.message}\nNothing was changed.`} />
      <div className="flex justify-end gap-2">
        <Button onClick={onCancel}>Cancel</Button>
        <SingleClickButton type="submit" tone="primary" disabled={save.isPending}>
          {save.isPending && <Spinner />} {submit}
        </SingleClickButton>
      </div>
    </form>
  );
}
