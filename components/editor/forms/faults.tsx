import type { ReactNode } from 'react';
import type { JsonPath } from '@/lib/catalog/lines';
import { toMap, toText } from '@/lib/scenario/edits/paths';
import type { JsonObject } from '@/lib/support/json';
import { SelectField } from '../../ui/form';
import { useDraftPart } from '../context';
import { DraftCheckbox, DraftCondition, DraftText, DraftTools, DraftValue } from '../fields/inputs';
import { DraftListSection } from '../fields/list';

const FAULT_KINDS: Record<string, { label: string; blank: JsonObject }> = {
  error: { label: 'A call reports an error', blank: { tools: [] } },
  unavailable: { label: 'The next write to a record fails', blank: { key: '' } },
  stale: { label: 'The next read is out of date', blank: { type: '', field: '', notice: '' } },
  'short-page': { label: "A list's first page ends early", blank: { key: '' } },
};

function FaultFields({ path }: { path: JsonPath }): ReactNode {
  const [part, setPart] = useDraftPart(path);
  const { kind, tools } = toMap(part);
  return (
    <>
      <SelectField
        label="Kind"
        value={toText(kind)}
        options={Object.entries(FAULT_KINDS).map(([name, { label }]) => [name, label])}
        onChange={({ target }) => setPart({ kind: target.value, ...FAULT_KINDS[target.value]?.blank })}
      />
      {kind === 'error' && (
        <>
          <DraftTools path={[...path, 'tools']} label="Tools" />
          <DraftCondition path={[...path, 'when']} label="Only when" scope="run" tools={tools} placeholder="Any call" />
          <div className="grid grid-cols-[minmax(0,1fr)_8rem] gap-3">
            <DraftText path={[...path, 'message']} label="What the error says" isOptional />
            <DraftValue path={[...path, 'times']} label="Calls that fail" placeholder="1" isOptional />
          </div>
          <DraftCheckbox path={[...path, 'afterWrite']} label="The call does its work first, so a retry repeats it" />
        </>
      )}
      {(kind === 'unavailable' || kind === 'short-page') && (
        <DraftText path={[...path, 'key']} label="Record" hint="As type/id." />
      )}
      {kind === 'stale' && (
        <div className="grid grid-cols-3 gap-3">
          <DraftText path={[...path, 'type']} label="Record type" />
          <DraftText path={[...path, 'field']} label="Field" />
          <DraftText path={[...path, 'notice']} label="Notice in its place" />
        </div>
      )}
    </>
  );
}

export const FaultsSection = (): ReactNode => (
  <DraftListSection
    path={['world', 'faults']}
    title="Faults"
    hint="Ways in which a service misbehaves."
    noun="fault"
    blank={{ kind: 'error', tools: [] }}
  >
    {(path) => <FaultFields path={path} />}
  </DraftListSection>
);
