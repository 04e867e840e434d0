'use client';

import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { type Choice, Choices, controlStyle } from './form';
import { hrefOf } from './href';

interface Props {
  label: string;
  path: string;
  /** What the URL keeps. */
  query: Record<string, string | number | undefined>;
  name: string;
  options: readonly Choice[];
}

/** Sets one value of the URL's query. The option whose value is empty takes it out. */
export function QuerySelect({ label, path, query, name, options }: Props): ReactNode {
  const router = useRouter();
  return (
    <select
      aria-label={label}
      value={query[name] ?? ''}
      onChange={({ target }) => router.push(hrefOf(path, { ...query, [name]: target.value || undefined }))}
      className={`${controlStyle} max-w-56 truncate`}
    >
      <Choices options={options} />
    </select>
  );
}
