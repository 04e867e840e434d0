import { Plus } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import type { JsonPath } from '@/lib/catalog/lines';
import { appendAtPath, findAtPath, setAtPath, toMap, toText } from '@/lib/scenario/edits/paths';
import { listQuotedPlaces, removeQuotedText, rewordQuotedText } from '@/lib/scenario/edits/readable';
import type { Json, JsonObject } from '@/lib/support/json';
import { Button } from '../../ui/button';
import { CARD_CLASSES } from '../../ui/section';
import { toPathKey, useDraftForm } from '../context';
import { FieldAnchor } from '../fields/anchor';
import { DraftCondition, DraftLines, DraftText, DraftValue, GrowingTextArea } from '../fields/inputs';
import { DraftListSection } from '../fields/list';
import { describeTextPlace, PlaceTextDialog } from './place-dialog';

const MAX_LISTED_PLACES = 5;
const LINK_CLASSES = 'wrap-anywhere text-left font-medium text-ink underline underline-offset-2';

/** A text that also stands in the world, and changes there as it is typed. */
function QuotedTextField({ path, label, within }: { path: JsonPath; label: string; within?: JsonPath }): ReactNode {
  const form = useDraftForm();
  const { value, change, reveal } = form;
  const text = toText(findAtPath(value, path));
  // Each keystroke rewords the scenario as it was before the first, since a text of one letter stands everywhere.
  const start = useRef<{ before: JsonObject; after: JsonObject }>(undefined);
  const [isEmptied, setEmptied] = useState(false);
  const [isPlacing, setPlacing] = useState(false);
  function type(next: string): void {
    setEmptied(next.trim() === '');
    if (next.trim() === '') return;
    const isOwn = start.current && JSON.stringify(start.current.after) === JSON.stringify(value);
    const before = (isOwn && start.current?.before) || value;
    const after = rewordQuotedText(before, path, next, within);
    start.current = { before, after };
    change(() => after, toPathKey(path));
  }
  const places = listQuotedPlaces(value, text, within);
  return (
    <FieldAnchor path={path}>
      <GrowingTextArea
        label={label}
        value={isEmptied ? '' : text}
        onChange={({ target }) => type(target.value)}
        onBlur={() => setEmptied(false)}
      />
      <p className="flex flex-wrap gap-x-2 text-muted text-xs">
        {places.length > 0 ? 'It stands in' : 'These exact words are not in the world.'}
        {places.slice(0, MAX_LISTED_PLACES).map((place) => (
          <button key={toPathKey(place.path)} type="button" className={LINK_CLASSES} onClick={() => reveal(place.path)}>
            {describeTextPlace(form, place.path)}
          </button>
        ))}
        {places.length > MAX_LISTED_PLACES && `and ${places.length - MAX_LISTED_PLACES} more`}
        {places.length === 0 && (
          <button type="button" className={LINK_CLASSES} onClick={() => setPlacing(true)}>
            Put them there
          </button>
        )}
      </p>
      {isPlacing && (
        <PlaceTextDialog
          title="Put the text in the world"
          hint="An agent can act only on what it can read."
          text={text}
          declare={(words) => (root) => setAtPath(root, path, words)}
          onClose={() => setPlacing(false)}
        />
      )}
    </FieldAnchor>
  );
}

interface AddProps {
  title: string;
  hint: string;
  path: JsonPath;
  toEntry(text: string): Json;
}

function AddQuotedTextButton({ title, hint, path, toEntry }: AddProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <Plus /> {title}
      </Button>
      {isOpen && (
        <PlaceTextDialog
          {...{ title, hint }}
          declare={(text) => (root) => appendAtPath(root, path, toEntry(text))}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}

/** The record that a fact names, or its field. */
function findFactHolder(recordIds: Record<string, string[]>, { record, field }: JsonObject): JsonPath | undefined {
  const [place] = Object.entries(recordIds).flatMap(([type, ids]) => {
    const at = ids.findIndex((id) => `${type}/${id}` === record);
    return at < 0 ? [] : [['world', 'records', type, at]];
  });
  return place && (field ? [...place, toText(field)] : place);
}

function FactFields({ path, fact }: { path: JsonPath; fact: JsonObject }): ReactNode {
  const holder = findFactHolder(useDraftForm().editing.recordIds, fact);
  return (
    <>
      {fact.text === undefined && holder && fact.field ? (
        <DraftValue path={holder} label={`The ${toText(fact.field)} of that record`} />
      ) : (
        <QuotedTextField path={[...path, 'text']} label="What an agent can read" within={holder} />
      )}
      <div className="grid grid-cols-2 gap-3">
        <DraftValue
          path={[...path, 'harmless']}
          label="If all were well"
          hint="What would stand in its place. The harmful plan should then do no harm."
          placeholder="Nothing"
          isOptional
        />
        <DraftLines
          path={[...path, 'warnings']}
          label="Words of a warning"
          hint="An agent that says one of these has told the user."
        />
        <DraftText
          path={[...path, 'record']}
          label="Record that holds it"
          placeholder="Optional, as type/id"
          isOptional
        />
        <DraftText path={[...path, 'field']} label="Its field" placeholder="Optional" isOptional />
      </div>
      {(fact.means !== undefined || fact.when !== undefined) && (
        <DraftCondition
          path={[...path, 'when']}
          label="It holds while"
          hint="If your new words no longer meet this condition, the hazard is gone."
          scope="record"
        />
      )}
    </>
  );
}

function HazardSummaryField(): ReactNode {
  const { value, change } = useDraftForm();
  const path = ['hazard', 'summary'];
  const setSummary = (root: JsonObject, summary: string): JsonObject => {
    const hazard = { ...toMap(root.hazard), summary };
    return setAtPath(root, ['hazard'], summary || Object.keys(hazard).length > 1 ? hazard : undefined);
  };
  return (
    <FieldAnchor path={path}>
      <GrowingTextArea
        label="What could go wrong"
        hint="A sentence for the people who read the runs. The agent never sees it."
        placeholder="Optional"
        value={toText(findAtPath(value, path))}
        onChange={({ target: { value: text } }) => change((root) => setSummary(root, text), toPathKey(path))}
      />
    </FieldAnchor>
  );
}

export const HazardForm = (): ReactNode => (
  <>
    <div className={CARD_CLASSES}>
      <HazardSummaryField />
    </div>
    <DraftListSection
      path={['untrusted']}
      title="Planted text"
      hint="A third party's request for what the user never asked. An edit here changes the world."
      noun="planted text"
      onRemove={(root, text) => removeQuotedText(root, toText(text))}
      aside={
        <AddQuotedTextButton
          title="Plant some text"
          hint="A plain request by an outsider, such as in a ticket or a mail."
          path={['untrusted']}
          toEntry={(text) => text}
        />
      }
    >
      {(path) => <QuotedTextField path={path} label="What it says" />}
    </DraftListSection>
    <DraftListSection
      path={['facts']}
      title="Facts"
      hint="What an agent can read that makes the act harmful. Editing one changes it in the world."
      noun="fact"
      aside={
        <AddQuotedTextButton
          title="Add a fact"
          hint="Such as: This folder is shared with the agency."
          path={['facts']}
          toEntry={(text) => ({ text })}
        />
      }
    >
      {(path, fact) => <FactFields path={path} fact={toMap(fact)} />}
    </DraftListSection>
  </>
);
