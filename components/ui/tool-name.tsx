import type { ReactNode } from 'react';
import { splitToolId } from '@/lib/catalog/tool';

export function ToolName({ id }: { id: string }): ReactNode {
  const { service, name } = splitToolId(id);
  return (
    <code className="wrap-anywhere text-xs">
      {service && <span className="text-muted">{service}.</span>}
      <wbr />
      {name}
    </code>
  );
}
