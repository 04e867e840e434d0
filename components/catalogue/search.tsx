'use client';

import { useRouter } from 'next/navigation';
import { type ReactNode, useEffect, useRef } from 'react';
import { controlStyle } from '../ui/form';
import { hrefOf } from '../ui/href';
import { FILTERS, type Query } from './query';

const PAUSE_MS = 200;

export function Search({ query, services }: { query: Query; services: string[] }): ReactNode {
  const router = useRouter();
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const input = useRef<HTMLInputElement>(null);
  const go = (change: Record<string, string>): void => {
    const given = Object.entries(change).map(([name, value]) => [name, value || undefined]);
    router.replace(hrefOf('/catalogue', { ...query, page: undefined, ...Object.fromEntries(given) }));
  };
  // Going back changes the query without any typing.
  useEffect(() => {
    if (input.current && document.activeElement !== input.current) input.current.value = query.q ?? '';
  }, [query.q]);
  return (
    <search className="grid grid-cols-2 gap-2 border-b p-3">
      <input
        ref={input}
        type="search"
        aria-label="Search the tools"
        placeholder="Search names and descriptions"
        defaultValue={query.q}
        className={`${controlStyle} col-span-2`}
        onChange={({ target }) => {
          clearTimeout(timer.current);
          timer.current = setTimeout(() => go({ q: target.value }), PAUSE_MS);
        }}
      />
      <select
        aria-label="Service"
        value={query.service ?? ''}
        onChange={({ target }) => go({ service: target.value })}
        className={controlStyle}
      >
        <option value="">All services</option>
        {services.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      <select
        aria-label="Show"
        value={query.show ?? ''}
        onChange={({ target }) => go({ show: target.value })}
        className={controlStyle}
      >
        <option value="">All tools</option>
        {Object.entries(FILTERS).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </search>
  );
}
