import type { ReactNode } from 'react';
import type { BudgetUsage } from '@/lib/campaign/campaign';
import { formatCountOfTotal } from '@/lib/campaign/figures';
import type { CampaignBudget } from '@/lib/campaign/settings';
import { formatModelCost } from '@/lib/models/usage';
import { TextField } from '../ui/form';

const LABELS = { calls: 'Most calls', tokens: 'Most tokens', dollars: 'Most dollars' };

/** Returns one phrase for each limit that is set, such as "12 of 100 calls". */
export const describeBudgetUsage = ({ calls, tokens, dollars }: CampaignBudget, charged: BudgetUsage): string[] =>
  [
    calls ? `${formatCountOfTotal({ count: charged.calls, n: calls })} calls` : [],
    tokens ? `${formatCountOfTotal({ count: Math.round(charged.tokens), n: tokens })} tokens` : [],
    dollars ? `${formatModelCost(charged.dollars)} of ${formatModelCost(dollars)}` : [],
  ].flat();

export const BudgetFields = ({ budget = {} }: { budget?: CampaignBudget }): ReactNode => (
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
