'use client';

import { useQuery } from '@tanstack/react-query';
import { uniq } from 'es-toolkit';
import { Scale } from 'lucide-react';
import Link from 'next/link';
import { type ReactNode, useState } from 'react';
import { findJudgingBudgetAction, startModelJudgingAction } from '@/app/actions';
import { formatList } from '@/lib/support/text';
import { BudgetFields, describeBudgetUsage } from '../campaigns/budget-fields';
import { Button } from '../ui/button';
import { Checkbox } from '../ui/form';
import { FormDialog } from '../ui/form-dialog';

export const MASK_DATA_CHECKBOX_TEXT = {
  label: 'Mask secrets and personal details',
  hint: 'Keys, e-mail addresses, phone numbers and the like become pseudonyms. Names in running text may be missed.',
};

interface Props {
  /** The id of a run or a campaign. */
  id: string;
  what?: string;
  /** The endpoints of the model judges. */
  judges: string[];
  /** True for an imported transcript, which may hold real data. */
  isReal: boolean;
  onAsked?(): void;
  children: ReactNode;
}

function CampaignBudget({ id }: { id: string }): ReactNode {
  const { data } = useQuery({ queryKey: ['budget', id], queryFn: () => findJudgingBudgetAction(id), gcTime: 0 });
  if (!data || !('value' in data) || !data.value) return null;
  const { budget, charged } = data.value;
  return (
    <>
      <p className="text-muted">
        This counts against the campaign's budget, which has used {formatList(describeBudgetUsage(budget, charged))}.
        Where it has no room, a judge is not asked, and shows as failed.
      </p>
      <BudgetFields budget={budget} />
    </>
  );
}

export function AskModelJudgesButton({ id, what = 'This run', judges, isReal, onAsked, children }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (judges.length === 0) {
    return (
      <p className="text-muted">
        <Link href="/settings" prefetch={false} className="font-medium text-ink underline underline-offset-2">
          Choose model judges
        </Link>{' '}
        for a second opinion.
      </p>
    );
  }
  return (
    <>
      <Button className="self-start" onClick={() => setOpen(true)}>
        <Scale /> {children}
      </Button>
      {isOpen && (
        <FormDialog
          title="Ask the judges"
          submit="Send"
          action={(form) => startModelJudgingAction(id, isReal ? form.has('mask') : undefined, form)}
          onDone={onAsked}
          onClose={() => setOpen(false)}
        >
          <p className="wrap-anywhere">
            {what} will be sent to {formatList(uniq(judges))}. Earlier verdicts are kept.
          </p>
          {isReal && <Checkbox name="mask" defaultChecked {...MASK_DATA_CHECKBOX_TEXT} />}
          <CampaignBudget id={id} />
        </FormDialog>
      )}
    </>
  );
}
