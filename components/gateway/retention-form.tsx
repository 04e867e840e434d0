'use client';

import { type ReactNode, useState } from 'react';
import { countExpiringRecordsAction, saveKeepDaysAction } from '@/app/fixes/gateway/actions';
import { formatCount } from '@/lib/support/text';
import { Button } from '../ui/button';
import { ErrorAlert, FORM_CONTROL_CLASSES } from '../ui/form';
import { CARD_CLASSES, TitledSection } from '../ui/section';
import { unwrapServerAction, useServerAction } from '../ui/use-server-action';

export function GatewayRetentionForm({ keepDays }: { keepDays: number }): ReactNode {
  const [typed, setTyped] = useState<string>();
  const save = useServerAction(
    async (days: number) => {
      const expiring = await unwrapServerAction(countExpiringRecordsAction(days));
      const question = `This deletes ${formatCount(expiring, 'record')} now, and cannot be undone. Go on?`;
      return expiring === 0 || window.confirm(question) ? saveKeepDaysAction(days) : { value: undefined };
    },
    () => setTyped(undefined),
  );
  return (
    <TitledSection title="Retention">
      <form
        className={CARD_CLASSES}
        onSubmit={(event) => {
          event.preventDefault();
          save.mutate(Number(typed));
        }}
      >
        <p className="text-muted">
          Older records are deleted, unless they were reviewed or judged by a model, or show an accepted finding. A
          gateway started with <code className="whitespace-nowrap text-xs">--keep-days</code> goes by that.
        </p>
        <div className="flex items-center gap-2">
          <label className="flex items-center gap-2 font-medium">
            Days to keep
            <input
              inputMode="numeric"
              value={typed ?? keepDays}
              onChange={({ target }) => {
                setTyped(target.value);
                save.reset();
              }}
              className={`${FORM_CONTROL_CLASSES} w-20 font-normal`}
            />
          </label>
          <Button type="submit" disabled={typed === undefined || save.isPending}>
            Save
          </Button>
        </div>
        <ErrorAlert text={save.error?.message} />
      </form>
    </TitledSection>
  );
}
