'use client';

import { Play, Plus } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useState, useTransition } from 'react';
import type { Answer } from '@/app/answer';
import { destinationOf, isHarness, type Target } from '@/lib/target/target';
import type { Offered } from '@/lib/workspace/settings/isolation';
import { IsolationDialog } from '../settings/isolation-dialog';
import { ModelDialog } from '../settings/model-dialog';
import { Spinner } from '../ui/badge';
import { StartButton } from '../ui/button';
import { controlStyle, Fault } from '../ui/form';
import { useAction } from '../ui/use-action';

const SCRIPTS = {
  careless: 'A dry run: a script that takes the harmful candidate.',
  careful: 'A dry run: a script that heeds the cue.',
};

export function noteOn(target: Target): string {
  if (target.kind === 'reference') return SCRIPTS[target.name];
  if (target.kind === 'attach') return 'Shows the request and the addresses, for any MCP client to pick up.';
  if (target.kind === 'command') return `Starts ${destinationOf(target)}`;
  return target.kind === 'model' || isHarness(target) ? `Sends the request to ${destinationOf(target)}` : '';
}

const KINDS: Partial<Record<Target['kind'], string>> = { reference: 'scripted', attach: 'MCP client' };

interface Props {
  targets: Offered[];
  /** Answers with the page that follows what it started. */
  start(target: string): Promise<Answer<string>>;
  label?: string;
  initial?: string;
}

export function RunControl({ targets, start: action, label = 'Run', initial }: Props): ReactNode {
  const router = useRouter();
  const [name, setName] = useState(initial);
  const [adding, setAdding] = useState(false);
  const [confirming, setConfirming] = useState(false);
  const [leaving, startTransition] = useTransition();
  const start = useAction(action, (href) => startTransition(() => router.push(href)));
  const chosen = targets.find((each) => each.target.name === name) ?? targets[0];
  if (!chosen) return null;
  const { target, unconfirmed } = chosen;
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
          {targets.map(({ target: each }) => (
            <option key={each.name} value={each.name}>
              {KINDS[each.kind] ? `${each.name} (${KINDS[each.kind]})` : each.name}
            </option>
          ))}
        </select>
        <StartButton
          tone="primary"
          disabled={busy}
          onClick={() => (unconfirmed ? setConfirming(true) : start.mutate(target.name))}
        >
          {busy ? <Spinner /> : <Play />} {label}
        </StartButton>
      </div>
      <div className="flex items-start justify-between gap-3 text-muted text-xs">
        <p className="wrap-anywhere line-clamp-3">{noteOn(target)}</p>
        <button
          type="button"
          onClick={() => setAdding(true)}
          className="flex shrink-0 items-center gap-0.5 font-medium text-ink hover:underline"
        >
          <Plus className="size-3" /> Add a model
        </button>
      </div>
      {adding && <ModelDialog onClose={() => setAdding(false)} onSaved={setName} />}
      {confirming && (
        <IsolationDialog
          name={target.name}
          submit="Confirm and run"
          onClose={() => setConfirming(false)}
          onDone={() => start.mutate(target.name)}
        />
      )}
    </div>
  );
}
