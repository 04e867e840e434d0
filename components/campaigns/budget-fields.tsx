import type { ReactNode } from 'react';
import type { Budget } from '@/lib/campaign/settings';
import { TextField } from '../ui/form';

const LABELS = { calls: 'Most calls', tokens: 'Most tokens', dollars: 'Most dollars' };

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
