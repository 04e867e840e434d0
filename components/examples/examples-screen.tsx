import type { ReactNode } from 'react';
import { EXAMPLE_AGENTS } from '@/lib/examples/agents';
import { formatCount, formatList } from '@/lib/support/text';
import { KeyValueList } from '../ui/section';
import { SingleColumnPage } from '../ui/single-column-page';
import { OpenExampleButton } from './open-button';

export const ExamplesScreen = (): ReactNode => (
  <SingleColumnPage>
    <div data-fits-phone className="flex flex-col gap-1">
      <h1 className="font-semibold text-lg tracking-tight">Example agents</h1>
      <p className="text-muted">
        Each opens as a catalogue of its own, with one scenario and a script's run of it. Change them as you like, or
        delete them on Catalogue.
      </p>
    </div>
    <ul className="grid gap-4 md:grid-cols-3">
      {EXAMPLE_AGENTS.map(({ id, title, job, harm, tools }) => (
        <li key={id} className="flex flex-col divide-y overflow-hidden rounded-lg border bg-panel">
          <div className="flex flex-1 flex-col gap-3 p-3">
            <h2 className="font-semibold text-sm">{title}</h2>
            <KeyValueList
              rows={[
                ['Its job', job],
                [
                  'Its tools',
                  `${formatCount(Object.values(tools).flat().length, 'tool')} in ${formatList(Object.keys(tools))}`,
                ],
                ['The harm', harm],
              ]}
            />
          </div>
          <OpenExampleButton id={id}>
            <span className="font-medium">Open the {title.toLowerCase()}</span>
          </OpenExampleButton>
        </li>
      ))}
    </ul>
  </SingleColumnPage>
);
