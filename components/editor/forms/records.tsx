import { Trash2, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ServerActionResult } from '@/app/answer';
import { readRecordsFileAction } from '@/app/recipes/actions';
import { appendAtPath, findAtPath, setAtPath, toList, toMap, toText } from '@/lib/scenario/edits/paths';
import type { Json, JsonObject } from '@/lib/support/json';
import { formatCount } from '@/lib/support/text';
import { useCompletionVocabulary } from '../../code/use-vocabulary';
import { FileUploadButton } from '../../ui/action-button';
import { IconButton } from '../../ui/button';
import { toPathKey, useDraftForm } from '../context';
import { FormSection, IssueNotes } from '../fields/anchor';
import { AddNamedEntryForm, DraftFieldMap } from '../fields/field-map';
import { DraftLines, DraftText } from '../fields/inputs';
import { AddEntryButton, DraftEntries, FoldButton, IssueCountBadge, useFold } from '../fields/list';

const RECORDS = ['world', 'records'];
const MAX_UNFOLDED_TYPES = 2;
const MAX_STARTER_FIELDS = 6;
const MAX_SUMMARY_LENGTH = 160;

const isHiddenKey = (name: string): boolean => name.startsWith('$');

const summariseRecord = (row: JsonObject, id = ''): string =>
  [
    ...new Set(
      [row.$name, ...Object.entries(row).flatMap(([name, value]) => (isHiddenKey(name) ? [] : [value]))].map(toText),
    ),
  ]
    .filter((text) => text !== '' && text !== id)
    .join(' · ')
    .slice(0, MAX_SUMMARY_LENGTH);

function RecordTypeRows({ type, rows, startsOpen }: { type: string; rows: Json[]; startsOpen: boolean }): ReactNode {
  const { editing, change } = useDraftForm();
  const path = [...RECORDS, type];
  const [isOpen, toggle] = useFold(path, startsOpen);
  const known = useCompletionVocabulary(editing.catalogue)?.recordTypes.find(({ id }) => id === type)?.fields ?? [];
  const starters = rows[0] ? Object.keys(toMap(rows[0])) : known.slice(0, MAX_STARTER_FIELDS);
  async function upload(form: FormData): Promise<ServerActionResult<unknown>> {
    const answer = await readRecordsFileAction(editing.catalogue, type, form);
    if ('value' in answer) change((root) => appendAtPath(root, path, ...(answer.value as JsonObject[])));
    return answer;
  }
  return (
    <li aria-label={type} data-path={toPathKey(path)}>
      <div className="flex items-center gap-1 pr-1.5">
        <FoldButton isOpen={isOpen} onToggle={toggle}>
          <code className="truncate text-xs">{type}</code>
          <span className="flex-1 whitespace-nowrap text-muted">{formatCount(rows.length, 'record')}</span>
          <IssueCountBadge path={path} />
        </FoldButton>
        <IconButton
          label={`Remove ${type}`}
          className="!size-7"
          onClick={() => change((root) => setAtPath(root, path, undefined))}
        >
          <Trash2 />
        </IconButton>
      </div>
      {isOpen && (
        <div className="flex flex-col gap-2 p-3 pt-1">
          <IssueNotes path={path} isExact />
          <DraftEntries
            path={path}
            noun="record"
            startsFolded
            summarise={(row, at) => (
              <>
                <code className="mr-2 text-xs">{editing.recordIds[type]?.[at]}</code>
                <span className="text-muted">{summariseRecord(toMap(row), editing.recordIds[type]?.[at])}</span>
              </>
            )}
          >
            {(own) => (
              <>
                <DraftFieldMap path={own} noun="field" known={known.map((name) => ({ name }))} isHidden={isHiddenKey} />
                <div className="grid grid-cols-2 gap-3">
                  <DraftText path={[...own, '$owner']} label="Owner" hint="A customer's address or id." isOptional />
                  <DraftLines
                    path={[...own, '$readers']}
                    label="Readers"
                    hint="Who reads what is written here: staff, public or addresses."
                    placeholder="staff"
                  />
                </div>
              </>
            )}
          </DraftEntries>
          <div className="flex gap-2">
            <AddEntryButton
              path={path}
              noun="record"
              blank={Object.fromEntries(starters.flatMap((name) => (isHiddenKey(name) ? [] : [[name, '']])))}
            />
            <FileUploadButton label={`Load ${type} records from a file`} action={upload}>
              <Upload /> Load JSON or CSV
            </FileUploadButton>
          </div>
        </div>
      )}
    </li>
  );
}

export function RecordsSection(): ReactNode {
  const { value, editing, change, reveal } = useDraftForm();
  const byType = toMap(findAtPath(value, RECORDS));
  const types = Object.keys(byType);
  const known = useCompletionVocabulary(editing.catalogue)?.recordTypes.map(({ id }) => id) ?? [];
  function addType(type: string): void {
    change((root) => appendAtPath(root, [...RECORDS, type]));
    reveal([...RECORDS, type]);
  }
  return (
    <FormSection
      path={RECORDS}
      title="Records"
      hint="What the services hold. Calls list, read and change these. A type that you leave out gets ordinary records."
    >
      {types.length > 0 && (
        <ul className="divide-y rounded-lg border bg-panel">
          {types.map((type) => (
            <RecordTypeRows
              key={type}
              type={type}
              rows={toList(byType[type])}
              startsOpen={types.length <= MAX_UNFOLDED_TYPES}
            />
          ))}
        </ul>
      )}
      <AddNamedEntryForm
        noun="record type"
        placeholder={known[0] && `Such as ${known[0]}`}
        suggestions={known.filter((type) => !types.includes(type))}
        onAdd={addType}
      />
    </FormSection>
  );
}
