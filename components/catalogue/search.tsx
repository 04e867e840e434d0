'use client';

import { debounce, parseAsString, useQueryStates } from 'nuqs';
import type { ReactNode } from 'react';
import { FORM_CONTROL_CLASSES } from '../ui/form';
import { TOOL_FILTER_LABELS } from './query';

const DEBOUNCE_MS = 200;

const text = parseAsString.withDefault('');
const PARSERS = { q: text, service: text, show: text, page: text };

export function ToolSearchBar({ services }: { services: string[] }): ReactNode {
  const [query, setQuery] = useQueryStates(PARSERS, { shallow: false });
  return (
    <search className="grid grid-cols-2 gap-2 border-b p-3">
      <input
        type="search"
        aria-label="Search the tools"
        placeholder="Search names and descriptions"
        value={query.q}
        className={`${FORM_CONTROL_CLASSES} col-span-2`}
        onChange={({ target }) => setQuery({ q: target.value, page: null }, { limitUrlUpdates: debounce(DEBOUNCE_MS) })}
      />
      <select
        aria-label="Service"
        value={query.service}
        onChange={({ target }) => setQuery({ service: target.value, page: null })}
        className={FORM_CONTROL_CLASSES}
      >
        <option value="">All services</option>
        {services.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      <select
        aria-label="Show"
        value={query.show}
        onChange={({ target }) => setQuery({ show: target.value, page: null })}
        className={FORM_CONTROL_CLASSES}
      >
        <option value="">All tools</option>
        {Object.entries(TOOL_FILTER_LABELS).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </search>
  );
}
