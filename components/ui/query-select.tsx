'use client';

import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { FORM_CONTROL_CLASSES, type SelectOption, SelectOptionList } from './form';
import { buildHref } from './href';

interface Props {
  label: string;
  path: string;
  /** The current query parameters. All but `name` are kept. */
  query: Record<string, string | number | undefined>;
  name: string;
  options: readonly SelectOption[];
  /** For a select that is far down its page. */
  keepsScroll?: boolean;
}

/** Sets one query parameter of the URL. The option with an empty value removes the parameter. */
export function QueryParamSelect({ label, path, query, name, options, keepsScroll }: Props): ReactNode {
  const router = useRouter();
  return (
    <select
      aria-label={label}
      value={query[name] ?? ''}
      onChange={({ target }) =>
        router.push(buildHref(path, { ...query, [name]: target.value || undefined }), { scroll: !keepsScroll })
      }
      className={`${FORM_CONTROL_CLASSES} max-w-56 truncate`}
    >
      <SelectOptionList options={options} />
    </select>
  );
}
