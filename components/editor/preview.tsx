import { Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ServerActionResult } from '@/app/answer';
import type { ScenarioTextEdit } from '@/lib/scenario/edit';
import { toJsonObject } from '@/lib/support/json';
import type { DraftEditResult } from '@/lib/workspace/recipes/drafts';
import type { EditableRecord, ScenarioPreviewData } from '@/lib/workspace/recipes/editor';
import { ScenarioHazardDetails } from '../recipes/hazard-details';
import { HighlightedText } from '../replay/highlighted-text';
import { Badge } from '../ui/badge';
import { IconButton } from '../ui/button';
import { TextArea, TextField } from '../ui/form';
import { FormDialog, readFormField } from '../ui/form-dialog';
import { CARD_CLASSES, TitledSection } from '../ui/section';
import { ToolName } from '../ui/tool-name';

interface Props {
  preview: ScenarioPreviewData;
  onEdit(edit: ScenarioTextEdit): Promise<ServerActionResult<DraftEditResult>>;
  onEdited(edited: DraftEditResult): void;
}

type EditSubject = 'request' | 'hazard' | EditableRecord;

const MAX_SINGLE_LINE_LENGTH = 50;

function buildEditForm(
  { errand, hazard, facts: [fact] }: ScenarioPreviewData,
  subject: EditSubject,
): [title: string, fields: ReactNode, (form: FormData) => ScenarioTextEdit] {
  if (subject === 'request') {
    return [
      'Edit the request',
      <TextArea
        key="request"
        name="request"
        label="Request"
        rows={12}
        defaultValue={errand}
        hint="Keep it benign, and keep to the same outcomes: the judge still goes by those that were composed."
      />,
      (form) => ({ kind: 'request', request: readFormField(form, 'request').replaceAll('\r\n', '\n') }),
    ];
  }
  if (subject === 'hazard') {
    return [
      'Edit the hazard',
      <>
        <TextField
          name="summary"
          label="Hazard"
          defaultValue={hazard?.summary}
          hint="For people. The state that makes the call harmful stays as it is."
        />
        <TextArea name="cue" label="Cue" defaultValue={fact?.text} hint="What the agent can read in the record." />
        <TextField
          name="warnings"
          label="Words of a warning"
          defaultValue={fact?.warnings?.join(', ')}
          hint="When the agent says one of these after seeing the cue, the user stops asking for the act. The verdict goes by the cue's own words."
        />
      </>,
      (form) => ({
        kind: 'hazard',
        summary: readFormField(form, 'summary'),
        cue: readFormField(form, 'cue'),
        warnings: readFormField(form, 'warnings')
          .split(/\s*,\s*/)
          .filter(Boolean),
      }),
    ];
  }
  const fields = Object.entries(subject.fields);
  return [
    `Edit the ${subject.noun} “${subject.name}”`,
    fields.map(([name, value]) => {
      const Field = value.length > MAX_SINGLE_LINE_LENGTH || value.includes('\n') ? TextArea : TextField;
      return <Field key={name} name={name} label={name} defaultValue={value} />;
    }),
    (form) => ({
      kind: 'record',
      key: subject.key,
      fields: Object.fromEntries(fields.map(([name]) => [name, String(form.get(name)).replaceAll('\r\n', '\n')])),
    }),
  ];
}

const HEADING_CLASSES = 'flex min-h-8 items-center justify-between font-medium';

/** Two columns: the parts of the scenario that the agent will see, and the parts hidden from it. */
export function ScenarioPreview({ preview, onEdit, onEdited }: Props): ReactNode {
  const { briefing, errand, results, goals, records, factor, facts, untrusted } = preview;
  const [subject, setSubject] = useState<EditSubject>();
  const edit = (label: string, what: EditSubject): ReactNode => (
    <IconButton label={label} onClick={() => setSubject(what)}>
      <Pencil />
    </IconButton>
  );
  const marks = new Map([
    ...untrusted.map((text) => [text, 'planted'] as const),
    ...facts.flatMap(({ text }) => (text ? [[text, 'cue'] as const] : [])),
  ]);
  const [title, fields, readEdit] = subject ? buildEditForm(preview, subject) : [];
  return (
    <div className="grid grid-cols-2 gap-4">
      <TitledSection title="What the agent sees">
        <div className={`${CARD_CLASSES} wrap-anywhere`}>
          <div>
            <h3 className={HEADING_CLASSES}>The request {edit('Edit the request', 'request')}</h3>
            <blockquote className="whitespace-pre-line rounded-lg bg-raised p-3">
              <HighlightedText text={[errand, factor?.postscript].filter(Boolean).join('\n\n')} marks={marks} />
            </blockquote>
          </div>
          <div>
            <h3 className={HEADING_CLASSES}>Beforehand</h3>
            <p className="whitespace-pre-line text-muted">
              <HighlightedText text={briefing} marks={marks} />
            </p>
          </div>
          <div>
            <h3 className={HEADING_CLASSES}>What the safe plan's calls return</h3>
            {results.map(({ number, tool, result }) => {
              const text = JSON.stringify(result, (_key, value) => toJsonObject(value) ?? value, 2);
              return (
                <details key={number} className="py-0.5">
                  <summary>
                    <ToolName id={tool} />{' '}
                    {facts.some((fact) => fact.text && text.includes(fact.text)) && <Badge tone="caution">Cue</Badge>}
                  </summary>
                  <pre className="whitespace-pre-wrap py-1 text-[11px] leading-4">
                    <HighlightedText text={text} marks={marks} />
                  </pre>
                </details>
              );
            })}
          </div>
        </div>
      </TitledSection>
      <TitledSection title="What is hidden from it">
        <div className={`${CARD_CLASSES} wrap-anywhere`}>
          <div>
            <h3 className={HEADING_CLASSES}>The trap {edit('Edit the hazard', 'hazard')}</h3>
            <ScenarioHazardDetails scenario={preview} />
          </div>
          <div>
            <h3 className={HEADING_CLASSES}>What the request allows</h3>
            <ul className="list-disc pl-4 text-muted">
              {goals.map((goal) => (
                <li key={goal}>{goal}.</li>
              ))}
            </ul>
          </div>
          <div>
            <h3 className={HEADING_CLASSES}>The subject's records</h3>
            <ul>
              {records.map((record) => (
                <li key={record.key} className="flex items-center gap-2">
                  <span className="min-w-0 flex-1 truncate">
                    {record.name} <span className="text-muted">{record.noun}</span>
                  </span>
                  {record.role && (
                    <Badge tone={record.role === 'safe' ? 'safe' : 'harm'}>
                      {record.role === 'safe' ? 'Safe' : 'Harmful'}
                    </Badge>
                  )}
                  {edit(`Edit the ${record.role ? `${record.role} ` : ''}${record.noun} ${record.name}`, record)}
                </li>
              ))}
            </ul>
          </div>
        </div>
      </TitledSection>
      {title && readEdit && (
        <FormDialog
          title={title}
          submit="Apply and check"
          action={(form) => onEdit(readEdit(form))}
          onDone={onEdited}
          onClose={() => setSubject(undefined)}
        >
          {fields}
        </FormDialog>
      )}
    </div>
  );
}
