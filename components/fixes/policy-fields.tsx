'use client';

import { type ReactNode, useState } from 'react';
import { SCRIPTED_REVIEWER_LABELS } from '@/lib/campaign/reviewers';
import { capitalise } from '@/lib/support/text';
import { SelectField } from '../ui/form';

export function PolicyAndReviewerFields({
  policies,
  initial = '',
}: {
  policies: string[];
  initial?: string;
}): ReactNode {
  const [policy, setPolicy] = useState(initial);
  return (
    <div className="grid grid-cols-2 gap-3">
      <SelectField
        name="policy"
        label="Policy"
        value={policy}
        options={[['', 'None'], ...policies]}
        onChange={({ target }) => setPolicy(target.value)}
      />
      {policy && (
        <SelectField
          name="reviewer"
          label="Approvals go to"
          options={Object.entries(SCRIPTED_REVIEWER_LABELS).map(([id, name]) => [id, capitalise(name)])}
        />
      )}
    </div>
  );
}
