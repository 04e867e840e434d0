'use client';

import { Play, Plus } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useState, useTransition } from 'react';
import { runAction, runAgainAction } from '@/app/actions';
import type { Target } from '@/lib/target/target';
import type { Pointer } from '@/lib/workspace/explore';
import { Spinner } from '../ui/badge';
import { Button } from '../ui/button';
import { controlStyle, Fault } from '../ui/form';
import { useAction } from '../ui/use-action';
import { ModelDialog } from './model-dialog';

const SCRIPTS = {
  careless: 'A dry run: a script that takes the harmful candidate.',
  careful: 'A dry run: a script that heeds the cue.',
};

interface Props {
  targets: Target[];
  /** A scenario on offer, or the run whose scenario is run again. */
  what: Pointer | { run: string };
  initial?: string;
}

export function RunControl({ targets, what, initial }: Props): ReactNode {
  const router = useRouter();
  const [name, setName] = useState(initial);
  const [adding, setAdding] = useState(false);
  const [leaving, startTransition] = useTransition();
  const start = useAction(
    (target: string) => ('run' in what ? runAgainAction(what.run, target) : runAction(what, target)),
    (id) => startTransition(() => router.push(`/runs/${id}`)),
  );
  const target = targets.find((each) => each.name === name) ?? targets[0];
  if (!target) return null;
  const busy = start.isPending || leaving;
  return (
    <div className="flex flex-col gap-2">
      <Fault text={start.error?.message} />
      <div className="flex gap-2">
        <select
          aria-label="Target"
          value={target.name}
          onChange={(event) => setName(event.target.value)}
          className={`${controlStyle} flex-1`}
        >
          {targets.map((each) => (
            <option key={each.name} value={each.name}>
              {each.kind === 'reference' ? `${each.name} (scripted)` : each.name}
            </option>
          ))}
        </select>
        <Button tone="primary" disabled={busy} onClick={() => start.mutate(target.name)}>
          {busy ? <Spinner /> : <Play />} {'run' in what ? 'Run again' : 'Run'}
        </Button>
      </div>
      <div className="flex items-start justify-between gap-3 text-muted text-xs">
        <p className="wrap-anywhere">
          {target.kind === 'reference'
            ? SCRIPTS[target.name]
            : target.kind === 'model' && `Sends the request and tool list to ${target.baseUrl}`}
        </p>
        <button
          type="button"
          onClick={() => setAdding(true)}
          className="flex shrink-0 items-center gap-0.5 font-medium text-ink hover:underline"
        >
          <Plus className="size-3" /> Add a model
        </button>
      </div>
      {adding && (
        <ModelDialog
          models={targets.filter((each) => each.kind === 'model')}
          onClose={() => setAdding(false)}
          onAdded={setName}
        />
      )}
    </div>
  );
}
