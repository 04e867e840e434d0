import type { ReactNode } from 'react';
import type { Offered } from '@/lib/workspace/settings/isolation';
import { SelectField } from '../ui/form';

export const TargetField = ({ targets, initial }: { targets: Offered[]; initial?: string }): ReactNode => (
  <SelectField
    name="target"
    label="Target"
    defaultValue={initial}
    options={targets.map(({ target: { name, kind } }) => [name, kind === 'reference' ? `${name} (scripted)` : name])}
  />
);
