import { TriangleAlert } from 'lucide-react';
import { type ComponentProps, type ReactNode, useId } from 'react';
import { SignInLink } from './sign-in-link';

export const FORM_CONTROL_CLASSES = 'h-8 min-w-0 rounded-md border bg-panel px-2 placeholder:text-muted';

interface LabelProps {
  label: string;
  hint?: string;
}

type RenderControl = (own: { id: string; 'aria-describedby'?: string }) => ReactNode;

function Field({ label, hint, children }: LabelProps & { children: RenderControl }): ReactNode {
  const id = useId();
  return (
    <div className="flex min-w-0 flex-col gap-1">
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      {children({ id, 'aria-describedby': hint && `${id}-hint` })}
      {hint && (
        <p id={`${id}-hint`} className="text-muted text-xs">
          {hint}
        </p>
      )}
    </div>
  );
}

export const TextField = ({ label, hint, ...rest }: ComponentProps<'input'> & LabelProps): ReactNode => (
  <Field label={label} hint={hint}>
    {(own) => <input {...own} autoComplete="off" spellCheck={false} className={FORM_CONTROL_CLASSES} {...rest} />}
  </Field>
);

export const TextArea = ({ label, hint, ...rest }: ComponentProps<'textarea'> & LabelProps): ReactNode => (
  <Field label={label} hint={hint}>
    {(own) => (
      <textarea {...own} rows={3} className="rounded-md border bg-panel px-2 py-1.5 placeholder:text-muted" {...rest} />
    )}
  </Field>
);

export type SelectOption = string | readonly [value: string, label: string];

export const SelectOptionList = ({ options }: { options: readonly SelectOption[] }): ReactNode =>
  options
    .map((option) => (typeof option === 'string' ? [option, option] : option))
    .map(([value, label]) => (
      <option key={value} value={value}>
        {label}
      </option>
    ));

export const SelectField = ({
  label,
  hint,
  options,
  ...rest
}: ComponentProps<'select'> & LabelProps & { options: readonly SelectOption[] }): ReactNode => (
  <Field label={label} hint={hint}>
    {(own) => (
      <select {...own} className={FORM_CONTROL_CLASSES} {...rest}>
        <SelectOptionList options={options} />
      </select>
    )}
  </Field>
);

export const Checkbox = ({ label, hint, ...rest }: ComponentProps<'input'> & LabelProps): ReactNode => (
  <label className="flex cursor-pointer gap-2">
    <input type="checkbox" className="mt-0.5 size-4 shrink-0 accent-ink" {...rest} />
    <span>
      {label}
      {hint && <span className="block text-muted text-xs">{hint}</span>}
    </span>
  </label>
);

export function ErrorAlert({ text }: { text?: string | null }): ReactNode {
  if (!text) return null;
  return (
    <p
      role="alert"
      className="wrap-anywhere flex gap-2 whitespace-pre-line rounded-md bg-harm-soft px-3 py-2 text-harm"
    >
      <TriangleAlert className="mt-0.5 size-4 shrink-0" />
      {text}
      <SignInLink error={text} />
    </p>
  );
}
