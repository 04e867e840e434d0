'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useId, useRef, useState } from 'react';
import type { ServerActionResult } from '@/app/answer';
import type { CampaignCostEstimate } from '@/lib/campaign/estimate';
import { describeCostEstimate } from '@/lib/campaign/figures';
import { Spinner } from '../ui/badge';
import { useDebouncedValue } from '../ui/use-debounced-value';
import { settleServerAction } from '../ui/use-server-action';

/** Shows the estimated cost of submitting the enclosing form, and updates it after each edit. */
export function LiveCostEstimate({
  action,
}: {
  action(form: FormData): Promise<ServerActionResult<CampaignCostEstimate>>;
}): ReactNode {
  const id = useId();
  const line = useRef<HTMLParagraphElement>(null);
  const [edits, setEdits] = useState(0);
  const debouncedEdits = useDebouncedValue(edits);
  useEffect(() => {
    const [form, count] = [line.current?.closest('form'), (): void => setEdits((before) => before + 1)];
    form?.addEventListener('input', count);
    return () => form?.removeEventListener('input', count);
  }, []);
  const { data, isFetching } = useQuery({
    queryKey: ['estimate', id, debouncedEdits],
    queryFn: () => settleServerAction(action(new FormData(line.current?.closest('form') ?? undefined))),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return (
    <p
      ref={line}
      aria-live="polite"
      className="wrap-anywhere flex min-h-9 items-center gap-2 rounded-md bg-raised px-3 py-2"
    >
      {(isFetching || edits !== debouncedEdits) && <Spinner />}
      {data ? ('value' in data ? describeCostEstimate(data.value) : data.error) : 'Estimating…'}
    </p>
  );
}
