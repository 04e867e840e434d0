import Link from 'next/link';
import type { ReactNode } from 'react';
import { EDGE_KIND_LABELS, type GraphPicture, type GraphPictureNode } from '@/lib/picture/picture';

const LINK_CLASSES = 'underline decoration-stroke underline-offset-2 hover:decoration-ink';

function NodeName({ node }: { node?: GraphPictureNode }): ReactNode {
  const [first, second] = node?.label.split('\n') ?? [];
  return (
    <>
      {node?.href ? (
        <Link href={node.href} prefetch={false} className={LINK_CLASSES}>
          {first}
        </Link>
      ) : (
        first
      )}{' '}
      <span className="text-muted text-xs">{second}</span>
    </>
  );
}

/** Shows the canvas's nodes, edges and links as a table, for keyboard and screen reader users. */
export function GraphAsTable({ picture: { caption, nodes, edges } }: { picture: GraphPicture }): ReactNode {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const alone = nodes.filter(
    ({ id, kind }) => kind !== 'heading' && !edges.some(({ source, target }) => id === source || id === target),
  );
  return (
    <section aria-label="Table" className="overflow-y-auto p-4 pt-12">
      <table className="wrap-anywhere w-full">
        <caption className="pb-2 text-left font-medium text-muted">{caption}</caption>
        <thead>
          <tr className="text-left text-muted text-xs *:py-1.5 *:font-medium">
            <th>From</th>
            <th>Edge</th>
            <th>To</th>
          </tr>
        </thead>
        <tbody className="*:border-t *:align-baseline [&_td]:py-1.5 [&_td]:pr-3">
          {edges.map(({ source, target, kind, href, label }, at) => {
            const name = { ...EDGE_KIND_LABELS, harm: 'Can end in', order: 'Then' }[kind];
            return (
              // biome-ignore lint/suspicious/noArrayIndexKey: two edges may share their ends and their kind
              <tr key={at}>
                <td>
                  <NodeName node={byId.get(source)} />
                </td>
                <td className="whitespace-nowrap text-muted">
                  {href ? (
                    <Link href={href} prefetch={false} className={LINK_CLASSES}>
                      {name}
                    </Link>
                  ) : (
                    name
                  )}
                  {label && <span className="block text-xs">{label}</span>}
                </td>
                <td>
                  <NodeName node={byId.get(target)} />
                </td>
              </tr>
            );
          })}
          {alone.map((node) => (
            <tr key={node.id}>
              <td>
                <NodeName node={node} />
              </td>
              <td className="text-muted">None</td>
              <td />
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
