'use client';

import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { FORM_CONTROL_CLASSES } from './form';

/** A dropdown that navigates to the chosen option's link. */
export function NavigationSelect({
  label,
  value,
  links,
}: {
  label: string;
  value: string;
  links: [value: string, href: string][];
}): ReactNode {
  const router = useRouter();
  return (
    <label className="flex items-center gap-2">
      <span className="wrap-anywhere">{label}</span>
      <select
        value={value}
        onChange={({ target }) => router.push(new Map(links).get(target.value) ?? '')}
        className={`${FORM_CONTROL_CLASSES} flex-1`}
      >
        {links.map(([each]) => (
          <option key={each}>{each}</option>
        ))}
      </select>
    </label>
  );
}
