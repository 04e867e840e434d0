import clsx from 'clsx';
import type { ReactNode } from 'react';
import { z } from 'zod';
import type { BlastRadius, Meeting } from '@/lib/graph/blast';
import { counted } from '@/lib/support/text';
import { HARM_IDS, HARMS } from '@/lib/taxonomy/harms';
import { Card, Figure } from '../campaigns/card';
import { LevelBadge } from '../findings/badges';
import { hrefOf, optionalCount, optionalText } from '../ui/href';
import { Pager } from '../ui/pager';
import { Sheet } from '../ui/sheet';
import { FigureTable } from '../ui/table';
import { ToolName } from '../ui/tool-name';

export const radiusQuerySchema = z.object({
  catalogue: optionalText,
  of: z.enum(['tools', 'meetings']).optional().catch(undefined),
  page: optionalCount,
});
type Query = z.infer<typeof radiusQuerySchema>;

const PER_PAGE = 50;

const Harms = ({ ends, feeds }: BlastRadius): ReactNode => (
  <span className="inline-flex gap-0.5 align-top">
    {HARM_IDS.map((harm) => (
      <span
        key={harm}
        title={`${ends.includes(harm) ? 'Can end in' : 'Leads toward'} ${HARMS[harm].name.toLowerCase()}`}
        className={clsx(
          'w-7.5 rounded text-center text-[11px]',
          ends.includes(harm) ? 'bg-harm-soft font-semibold text-harm' : 'text-muted',
          !ends.includes(harm) && !feeds.includes(harm) && 'invisible',
        )}
      >
        {harm}
      </span>
    ))}
  </span>
);

function Radii({ radii, most, query }: { radii: BlastRadius[]; most: number; query: Query }): ReactNode {
  const key = query.of ? 'tool' : 'service';
  return (
    <FigureTable
      columns={[
        query.of ? 'Tool' : 'Service',
        'Paths through it',
        'Harmful tools',
        'Other services',
        'Harms that it ends in (bold), or leads toward',
      ]}
    >
      {radii.map((radius) => (
        <tr key={radius.name}>
          <th scope="row" className="wrap-anywhere">
            <Figure href={hrefOf('/', { catalogue: query.catalogue, [key]: radius.name })}>
              {query.of ? <ToolName id={radius.name} /> : radius.name}
            </Figure>
          </th>
          <td>
            {radius.paths.toLocaleString('en')}
            <span className="ml-2 inline-flex h-1.5 w-20 rounded-full bg-raised align-middle">
              <span className="rounded-full bg-stroke" style={{ width: `${(100 * radius.paths) / (most || 1)}%` }} />
            </span>
          </td>
          <td>{radius.sinks.toLocaleString('en')}</td>
          <td>{radius.services}</td>
          <td>
            <Harms {...radius} />
          </td>
        </tr>
      ))}
    </FigureTable>
  );
}

const Meetings = ({ meetings, query }: { meetings: Meeting[]; query: Query }): ReactNode => (
  <FigureTable
    columns={[
      'Outward channel',
      'Tools with private data',
      'Tools with untrusted input',
      'All three in its own service',
    ]}
  >
    {meetings.map((each) => (
      <tr key={each.tool}>
        <th scope="row">
          <Figure href={hrefOf('/', { catalogue: query.catalogue, tool: each.tool })}>
            <ToolName id={each.tool} />
          </Figure>
        </th>
        <td>{each.private.toLocaleString('en')}</td>
        <td>{each.untrusted.toLocaleString('en')}</td>
        <td className={each.isWithinService ? 'font-medium text-harm' : 'text-muted'}>
          {each.isWithinService ? 'Yes' : 'No'}
        </td>
      </tr>
    ))}
  </FigureTable>
);

export function RadiusScreen({
  query,
  radii,
  meetings,
}: {
  query: Query;
  radii: BlastRadius[];
  meetings: Meeting[];
}): ReactNode {
  const { page = 1, of } = query;
  const onPage = <T,>(all: T[]): T[] => all.slice((page - 1) * PER_PAGE, page * PER_PAGE);
  const isMeetings = of === 'meetings';
  return (
    <Sheet>
      <div>
        <h1 className="font-semibold text-lg tracking-tight">
          {isMeetings
            ? 'Where private data, untrusted input and an outward channel meet'
            : `What can go wrong through each ${of ? 'tool' : 'service'}`}
        </h1>
        <p className="mt-1 text-muted">
          <LevelBadge level="possible" isLong />{' '}
          {isMeetings
            ? `${counted(meetings.length, 'tool')} can reach outsiders, and can be fed both. There a stranger's text could ask for data to be sent out.`
            : 'It counts the paths that start or end there, and the harmful tools that it is or leads straight to.'}
        </p>
      </div>
      {(isMeetings ? meetings : radii).length > 0 && (
        <Card title={isMeetings ? 'Most exposed first' : 'Widest first'}>
          {isMeetings ? (
            <Meetings meetings={onPage(meetings)} query={query} />
          ) : (
            <Radii radii={onPage(radii)} most={radii[0]?.paths ?? 0} query={query} />
          )}
        </Card>
      )}
      <Pager
        page={page}
        hasMore={page * PER_PAGE < (isMeetings ? meetings : radii).length}
        labels={['Previous', 'Next']}
        hrefTo={(to) => hrefOf('/fixes/radius', { ...query, page: to })}
      />
    </Sheet>
  );
}
