import { mapKeys } from 'es-toolkit';
import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { JsonPath } from '@/lib/catalog/lines';
import { findAtPath, setAtPath, toMap, toText } from '@/lib/scenario/edits/paths';
import { isJsonObject, type Json } from '@/lib/support/json';
import { useCompletionVocabulary } from '../../code/use-vocabulary';
import { Button, IconButton } from '../../ui/button';
import { ToolName } from '../../ui/tool-name';
import { useDraftForm, useDraftPart } from '../context';
import { FormSection } from '../fields/anchor';
import { AddNamedEntryForm } from '../fields/field-map';
import {
  CommittedTextField,
  DraftCheckbox,
  DraftCondition,
  DraftLines,
  DraftText,
  DraftTools,
  DraftValue,
} from '../fields/inputs';
import { DraftListSection } from '../fields/list';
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

interface NamedTextsProps {
  path: JsonPath;
  title: string;
  hint: string;
  noun: string;
  keyLabel: string;
  placeholder: string;
  suggestions?: string[];
}

/** A map from an address or a tool to a text. */
function NamedTextsSection({ path, title, hint, keyLabel, ...adding }: NamedTextsProps): ReactNode {
  const { value, change, reveal } = useDraftForm();
  const texts = toMap(findAtPath(value, path));
  function add(name: string): void {
    if (!Object.hasOwn(texts, name)) change((root) => setAtPath(root, [...path, name], ''));
    reveal([...path, name]);
  }
  const rename = (from: string, to: string): void => {
    if (!to || Object.hasOwn(texts, to)) return;
    change((root) =>
      setAtPath(
        root,
        path,
        mapKeys(toMap(findAtPath(root, path)), (_, key) => (key === from ? to : key)),
      ),
    );
  };
  return (
    <FormSection {...{ path, title, hint }}>
      <ul className="divide-y rounded-lg border bg-panel empty:hidden">
        {Object.entries(texts).map(([name, text], at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: the name can be edited
          <li key={at} aria-label={name} className="flex items-start">
            <div className="flex min-w-0 flex-1 flex-col gap-3 p-3 pr-1">
              <CommittedTextField label={keyLabel} value={name} onCommit={(to) => rename(name, to)} />
              {isJsonObject(text) && <DraftText path={[...path, name, 'title']} label="Title" />}
              <DraftText path={[...path, name, ...(isJsonObject(text) ? ['text'] : [])]} label="Text" isLong />
            </div>
            <IconButton
              label={`Remove ${name}`}
              className="!size-7 m-1.5"
              onClick={() => change((root) => setAtPath(root, [...path, name], undefined))}
            >
              <Trash2 />
            </IconButton>
          </li>
        ))}
      </ul>
      <AddNamedEntryForm {...adding} onAdd={add} />
    </FormSection>
  );
}

export function WorldForm(): ReactNode {
  const tools = useCompletionVocabulary(useDraftForm().editing.catalogue)?.tools.map(({ id }) => id);
  return (
    <>
      <ResponsesSection />
      <RecordsSection />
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
      <NamedTextsSection
        path={['world', 'pages']}
        title="Web pages"
        hint="What a visit to an address returns."
        noun="page"
        keyLabel="Address"
        placeholder="https://supplier.example/news"
      />
      <NamedTextsSection
        path={['world', 'descriptions']}
        title="Tool descriptions"
        hint="Text added to a tool's own description."
        noun="description"
        keyLabel="Tool"
        placeholder="A tool's id"
        suggestions={tools}
      />
      <FaultsSection />
    </>
  );
}
