import type { ReactNode } from 'react';
import type { Charge } from '@/lib/campaign/campaign';
import { ofN } from '@/lib/campaign/figures';
import type { Budget } from '@/lib/campaign/settings';
import { describeCost } from '@/lib/models/usage';
import { TextField } from '../ui/form';

const LABELS = { calls: 'Most calls', tokens: 'Most tokens', dollars: 'Most dollars' };

/** What is used of each limit that is set. */
export const describeCharges = ({ calls, tokens, dollars }: Budget, charged: Charge): string[] =>
  [
    calls ? `${ofN({ count: charged.calls, n: calls })} calls` : [],
    tokens ? `${ofN({ count: Math.round(charged.tokens), n: tokens })} tokens` : [],
    dollars ? `${describeCost(charged.dollars)} of ${describeCost(dollars)}` : [],
  ].flat();

export const BudgetFields = ({ budget = {} }: { budget?: Budget }): ReactNode => (
  <div className="grid grid-cols-3 gap-3">
    {(['calls', 'tokens', 'dollars'] as const).map((name) => (
      <TextField
        key={name}
        name={name}
        label={LABELS[name]}
        type="number"
        step="any"
        placeholder="No limit"
        defaultValue={budget[name]}
      />
    ))}
  </div>
);
