'use client';

import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useId, useRef, useState } from 'react';
import type { Answer } from '@/app/answer';
import type { Estimate } from '@/lib/campaign/estimate';
import { describeEstimate } from '@/lib/campaign/figures';
import { Spinner } from '../ui/badge';
import { useSettled } from '../ui/use-settled';

/** What the form around it would cost, worked out again after each edit. */
export function Estimated({ action }: { action(form: FormData): Promise<Answer<Estimate>> }): ReactNode {
  const id = useId();
  const line = useRef<HTMLParagraphElement>(null);
  const [edits, setEdits] = useState(0);
  const settled = useSettled(edits);
  useEffect(() => {
    const [form, count] = [line.current?.closest('form'), (): void => setEdits((before) => before + 1)];
    form?.addEventListener('input', count);
    return () => form?.removeEventListener('input', count);
  }, []);
  const { data, isFetching } = useQuery({
    queryKey: ['estimate', id, settled],
    queryFn: () => action(new FormData(line.current?.closest('form') ?? undefined)),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return (
    <p
      ref={line}
      aria-live="polite"
      className="wrap-anywhere flex min-h-9 items-center gap-2 rounded-md bg-raised px-3 py-2"
    >
      {(isFetching || edits !== settled) && <Spinner />}
      {data ? ('value' in data ? describeEstimate(data.value) : data.error) : 'Estimating…'}
    </p>
  );
}
