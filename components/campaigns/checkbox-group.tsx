import type { ReactNode } from 'react';

interface Props {
  name: string;
  label: string;
  options: (readonly [value: string, label: string])[];
  /** The text to show while no box is ticked. */
  none: string;
}

export const CollapsibleCheckboxGroup = ({ name, label, options, none }: Props): ReactNode => (
  <details className="group border-t py-2">
    <summary>
      <span className="font-medium">{label}</span>
      <span className="ml-2 text-muted group-has-checked:hidden">{none}</span>
      <span className="ml-2 hidden group-has-checked:inline">Some chosen</span>
    </summary>
    <fieldset aria-label={label} className="mt-2 flex flex-wrap gap-1.5">
      {options.map(([value, text]) => (
        <label
          key={value}
          className="flex cursor-pointer items-center gap-1.5 rounded-md border px-2 py-1 hover:bg-raised has-checked:border-ink"
        >
          <input type="checkbox" name={name} value={value} className="accent-ink" /> {text}
        </label>
      ))}
    </fieldset>
  </details>
);
