import type { ReactNode } from 'react';
import type { SelectableTarget } from '@/lib/workspace/settings/isolation';
import { SelectField } from '../ui/form';

export const TargetSelectField = ({
  targets,
  initial,
}: {
  targets: SelectableTarget[];
  initial?: string;
}): ReactNode => (
  <SelectField
    name="target"
    label="Target"
    defaultValue={initial}
    options={targets.map(({ target: { name, kind } }) => [name, kind === 'reference' ? `${name} (scripted)` : name])}
  />
);
