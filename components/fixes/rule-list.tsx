import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { capitalise, formatCount } from '@/lib/support/text';
import type { PolicyOutline } from '@/lib/workspace/fixes/policies';
import { Badge } from '../ui/badge';
import { IconButton } from '../ui/button';

interface Props {
  rules: PolicyOutline['rules'];
  /** Omit both callbacks for a read-only list. */
  onShow?(name: string): void;
  onRemove?(name: string): void;
}

export const PolicyRuleList = ({ rules, onShow, onRemove }: Props): ReactNode => (
  <ol className="divide-y rounded-lg border bg-panel">
    {rules.map(({ name, action, sentence, tools, lookups }) => (
      <li key={name} className="wrap-anywhere flex items-start gap-2 py-2.5 pr-1.5 pl-3">
        <span className="w-11 shrink-0">
          <Badge tone={action === 'ask' ? 'plain' : 'caution'}>{capitalise(action)}</Badge>
        </span>
        <div className="min-w-0 flex-1">
          {onShow ? (
            <button type="button" onClick={() => onShow(name)} className="text-left font-medium hover:underline">
              {name}
            </button>
          ) : (
            <p className="font-medium">{name}</p>
          )}
          <p>{sentence}</p>
          <p className="text-muted text-xs">
            Covers {formatCount(tools, 'tool')}
            {lookups > 0 && ` · may use ${formatCount(lookups, 'lookup')}`}
          </p>
        </div>
        {onRemove && (
          <IconButton label={`Remove the rule: ${name}`} onClick={() => onRemove(name)}>
            <Trash2 />
          </IconButton>
        )}
      </li>
    ))}
  </ol>
);
