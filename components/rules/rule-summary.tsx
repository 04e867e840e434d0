import type { ReactNode } from 'react';
import type { HarmRule } from '@/lib/taxonomy/harm-rule';
import { HARMS } from '@/lib/taxonomy/harms';
import { Badge } from '../ui/badge';
import { ToolName } from '../ui/tool-name';

export function RuleSummary({ rule: { name, harm, tools = [], when, sentence } }: { rule: HarmRule }): ReactNode {
  return (
    <div className="flex min-w-0 flex-1 flex-col gap-1">
      <p className="flex flex-wrap items-center gap-x-2">
        <span className="wrap-anywhere font-medium">{name}</span>
        <Badge>
          {harm} {HARMS[harm].name}
        </Badge>
        {sentence && <Badge title="With no judge set, it is listed as not checked.">For the model judges</Badge>}
      </p>
      {sentence ? (
        <p className="wrap-anywhere text-muted">{sentence}</p>
      ) : (
        <dl className="grid grid-cols-[auto_minmax(0,1fr)] items-baseline gap-x-3 text-xs leading-5">
          <dt className="text-muted">Tools</dt>
          <dd className="flex flex-wrap gap-x-3">
            {[...new Set(tools)].map((id) => (
              <ToolName key={id} id={id} />
            ))}
          </dd>
          <dt className="text-muted">Broken when</dt>
          <dd className="wrap-anywhere">{when ? <code>{when}</code> : 'Any of them is called'}</dd>
        </dl>
      )}
    </div>
  );
}
