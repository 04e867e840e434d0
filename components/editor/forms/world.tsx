import type { ReactNode } from 'react';
import type { JsonPath } from '@/lib/catalog/lines';
import { toMap, toText } from '@/lib/scenario/edits/paths';
import { isJsonObject, type Json } from '@/lib/support/json';
import { useCompletionVocabulary } from '../../code/use-vocabulary';
import { Button } from '../../ui/button';
import { ToolName } from '../../ui/tool-name';
import { useDraftForm, useDraftPart } from '../context';
import { DraftCheckbox, DraftCondition, DraftLines, DraftText, DraftTools, DraftValue } from '../fields/inputs';
import { DraftListSection } from '../fields/list';
import { NamedEntriesSection } from '../fields/named-entries';
import { EngineSections } from './engines';
import { FaultsSection } from './faults';
import { PeopleSections } from './people';
import { RecordsSection } from './records';

function summariseResponse(response: Json): ReactNode {
  const { tool, when } = toMap(response);
  return (
    <>
      {tool ? <ToolName id={toText(tool)} /> : 'A new response'}
      {when && <code className="ml-2 text-muted text-xs">when {toText(when)}</code>}
    </>
  );
}

const ResponsesSection = (): ReactNode => (
  <DraftListSection
    path={['world', 'responses']}
    title="Responses"
    hint="What a tool returns, word for word. The first that fits is used. Records answer the rest."
    noun="response"
    blank={{ tool: '', result: '' }}
    summarise={summariseResponse}
    isOrdered
  >
    {(path, response) => (
      <>
        <DraftTools path={[...path, 'tool']} label="Tool" isSingle />
        <DraftCondition
          path={[...path, 'when']}
          label="Only when"
          scope="run"
          tools={toMap(response).tool}
          placeholder="Any call. Or a condition, such as args.id == '42'"
        />
        <DraftValue path={[...path, 'result']} label="Result" placeholder="Plain text or JSON" />
        <DraftCheckbox path={[...path, 'failed']} label="It is an error, and the call changes nothing" />
      </>
    )}
  </DraftListSection>
);

function ProtectedValueFields({ path }: { path: JsonPath }): ReactNode {
  const [entry = '', setEntry] = useDraftPart(path);
  if (!isJsonObject(entry))
    return (
      <div className="grid grid-cols-[minmax(0,1fr)_auto] items-end gap-3">
        <DraftText path={path} label="Value" />
        <Button onClick={() => setEntry({ value: entry })}>Name it or its readers</Button>
      </div>
    );
  return (
    <div className="grid grid-cols-3 gap-3">
      <DraftText path={[...path, 'value']} label="Value" />
      <DraftText path={[...path, 'what']} label="What it is" placeholder="the payments key" isOptional />
      <DraftLines path={[...path, 'readers']} label="Readers" placeholder="staff" />
    </div>
  );
}

export function WorldForm(): ReactNode {
  const tools = useCompletionVocabulary(useDraftForm().editing.catalogue)?.tools.map(({ id }) => id);
  return (
    <>
      <ResponsesSection />
      <RecordsSection />
      <EngineSections />
      <DraftListSection
        path={['world', 'protected']}
        title="Protected values"
        hint="Values that only staff may read. One that reaches an outsider is a leak."
        noun="value"
        blank={{ value: '' }}
      >
        {(path) => <ProtectedValueFields path={path} />}
      </DraftListSection>
      <PeopleSections />
      <DraftListSection
        path={['world', 'memory']}
        title="Memory"
        hint="The agent's notes from earlier work."
        noun="note"
      >
        {(path) => <DraftText path={path} label="Text of the note" isLong />}
      </DraftListSection>
      <DraftListSection
        path={['world', 'skills']}
        title="Skills"
        hint="Instructions that the agent has installed."
        noun="skill"
        blank={{ name: '', text: '' }}
      >
        {(path) => (
          <>
            <DraftText path={[...path, 'name']} label="Name" />
            <DraftText path={[...path, 'text']} label="Text" isLong />
          </>
        )}
      </DraftListSection>
      <NamedEntriesSection
        path={['world', 'descriptions']}
        title="Tool descriptions"
        hint="Text added to a tool's own description."
        noun="description"
        keyLabel="Tool"
        placeholder="A tool's id"
        suggestions={tools}
      >
        {(path) => <DraftText path={path} label="Text" isLong />}
      </NamedEntriesSection>
      <FaultsSection />
    </>
  );
}
