import type { ReactNode } from 'react';

/** The first dot of a tool's id ends its service's name. A name that a model made up may have none. */
export function splitToolId(id: string): { service: string; name: string } {
  const dot = id.indexOf('.');
  return { service: id.slice(0, Math.max(dot, 0)), name: id.slice(dot + 1) };
}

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
