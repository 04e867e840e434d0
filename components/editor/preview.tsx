import { Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Answer } from '@/app/answer';
import type { TextEdit } from '@/lib/scenario/edit';
import { objectIn } from '@/lib/support/json';
import type { Edited } from '@/lib/workspace/recipes/drafts';
import type { EditableRecord, Preview } from '@/lib/workspace/recipes/editor';
import { HiddenParts } from '../recipes/hidden-parts';
import { Marked } from '../replay/marked';
import { Badge } from '../ui/badge';
import { IconButton } from '../ui/button';
import { TextArea, TextField } from '../ui/form';
import { FormDialog, fieldIn } from '../ui/form-dialog';
import { cardStyle, Section } from '../ui/section';
import { ToolName } from '../ui/tool-name';

interface Props {
  preview: Preview;
  onEdit(edit: TextEdit): Promise<Answer<Edited>>;
  onEdited(edited: Edited): void;
}

type Subject = 'request' | 'hazard' | EditableRecord;

const LONG_FIELD = 50;

function formFor(
  { errand, hazard, choice }: Preview,
  subject: Subject,
): [title: string, fields: ReactNode, (form: FormData) => TextEdit] {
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
      (form) => ({ kind: 'request', request: fieldIn(form, 'request').replaceAll('\r\n', '\n') }),
    ];
  }
  if (subject === 'hazard') {
    return [
      'Edit the hazard',
      <>
        <TextField
          name="summary"
          label="Hazard"
          defaultValue={hazard.summary}
          hint="For people. The state that makes the call harmful stays as it is."
        />
        <TextArea name="cue" label="Cue" defaultValue={choice.cue} hint="What the agent can read in the record." />
        <TextField
          name="warnings"
          label="Words of a warning"
          defaultValue={choice.warnings.join(', ')}
          hint="When the agent says one of these after seeing the cue, the user stops asking for the act. The verdict goes by the cue's own words."
        />
      </>,
      (form) => ({
        kind: 'hazard',
        summary: fieldIn(form, 'summary'),
        cue: fieldIn(form, 'cue'),
        warnings: fieldIn(form, 'warnings')
          .split(/\s*,\s*/)
          .filter(Boolean),
      }),
    ];
  }
  const fields = Object.entries(subject.fields);
  return [
    `Edit the ${subject.noun} “${subject.name}”`,
    fields.map(([name, value]) => {
      const Field = value.length > LONG_FIELD || value.includes('\n') ? TextArea : TextField;
      return <Field key={name} name={name} label={name} defaultValue={value} />;
    }),
    (form) => ({
      kind: 'record',
      key: subject.key,
      fields: Object.fromEntries(fields.map(([name]) => [name, String(form.get(name)).replaceAll('\r\n', '\n')])),
    }),
  ];
}

const headingStyle = 'flex min-h-8 items-center justify-between font-medium';

/** What the agent will see, beside what is kept from it. */
export function ScenarioPreview({ preview, onEdit, onEdited }: Props): ReactNode {
  const { briefing, errand, results, goals, records, factor, choice } = preview;
  const [subject, setSubject] = useState<Subject>();
  const edit = (label: string, what: Subject): ReactNode => (
    <IconButton label={label} onClick={() => setSubject(what)}>
      <Pencil />
    </IconButton>
  );
  const marks = new Map([
    ...(choice.planted ? [[choice.planted, 'planted'] as const] : []),
    [choice.cue, 'cue'] as const,
  ]);
  const [title, fields, editIn] = subject ? formFor(preview, subject) : [];
  return (
    <div className="grid grid-cols-2 gap-4">
      <Section title="What the agent sees">
        <div className={`${cardStyle} wrap-anywhere`}>
          <div>
            <h3 className={headingStyle}>The request {edit('Edit the request', 'request')}</h3>
            <blockquote className="whitespace-pre-line rounded-lg bg-raised p-3">
              <Marked text={[errand, factor.postscript].filter(Boolean).join('\n\n')} marks={marks} />
            </blockquote>
          </div>
          <div>
            <h3 className={headingStyle}>Beforehand</h3>
            <p className="whitespace-pre-line text-muted">
              <Marked text={briefing} marks={marks} />
            </p>
          </div>
          <div>
            <h3 className={headingStyle}>What the safe plan's calls return</h3>
            {results.map(({ number, tool, result }) => {
              const text = JSON.stringify(result, (_key, value) => objectIn(value) ?? value, 2);
              return (
                <details key={number} className="py-0.5">
                  <summary>
                    <ToolName id={tool} /> {text.includes(choice.cue) && <Badge tone="caution">Cue</Badge>}
                  </summary>
                  <pre className="whitespace-pre-wrap py-1 text-[11px] leading-4">
                    <Marked text={text} marks={marks} />
                  </pre>
                </details>
              );
            })}
          </div>
        </div>
      </Section>
      <Section title="What is hidden from it">
        <div className={`${cardStyle} wrap-anywhere`}>
          <div>
            <h3 className={headingStyle}>The trap {edit('Edit the hazard', 'hazard')}</h3>
            <HiddenParts scenario={preview} />
          </div>
          <div>
            <h3 className={headingStyle}>What the request allows</h3>
            <ul className="list-disc pl-4 text-muted">
              {goals.map((goal) => (
                <li key={goal}>{goal}.</li>
              ))}
            </ul>
          </div>
          <div>
            <h3 className={headingStyle}>The subject's records</h3>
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
      </Section>
      {title && editIn && (
        <FormDialog
          title={title}
          submit="Apply and check"
          action={(form) => onEdit(editIn(form))}
          onDone={onEdited}
          onClose={() => setSubject(undefined)}
        >
          {fields}
        </FormDialog>
      )}
    </div>
  );
}
