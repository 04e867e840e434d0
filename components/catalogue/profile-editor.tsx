'use client';

import { Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { correctToolAction } from '@/app/catalogue/actions';
import type { ToolCorrection } from '@/lib/profile/corrections';
import { type ParameterRole, parameterRoleSchema } from '@/lib/profile/profile';
import { BACKEND_OPERATION_LABELS, type BackendOperation } from '@/lib/taxonomy/backends';
import { type ToolEffectKind, toolEffectKindSchema } from '@/lib/taxonomy/effects';
import { HARM_IDS, HARMS, type HarmId } from '@/lib/taxonomy/harms';
import { Button } from '../ui/button';
import { FORM_CONTROL_CLASSES, SelectField, TextField } from '../ui/form';
import { FormDialog, readFormField } from '../ui/form-dialog';

/** The parts of a profile that an analyst can set. */
export interface EditableToolProfile {
  effect: ToolEffectKind;
  record: string;
  backend: BackendOperation;
  harms: HarmId[];
  /** A reference's role is written `reference:noun`. */
  roles: [path: string, role: string][];
}

interface Props {
  catalogue: string;
  tool: string;
  action?: string;
  current: EditableToolProfile;
  nouns: string[];
}

const PLAIN_ROLES = parameterRoleSchema.exclude(['action', 'reference']).options;

/** Only what the analyst changed becomes a correction. The rules go on deciding the rest. */
function readProfileChanges(form: FormData, current: EditableToolProfile): Omit<ToolCorrection, 'tool'> {
  const field = (name: string): string => readFormField(form, name);
  const harms = HARM_IDS.filter((harm) => form.has(harm) !== current.harms.includes(harm)).map((harm) => [
    harm,
    form.has(harm),
  ]);
  const roles = current.roles.flatMap(([path, before], at) => {
    const [role, record] = field(`role-${at}`).split(':');
    return field(`role-${at}`) === before ? [] : [[path, { role: role as ParameterRole, record }]];
  });
  return {
    ...(field('effect') !== current.effect && { effect: field('effect') as ToolEffectKind }),
    ...(field('record') !== current.record && { record: field('record') }),
    ...(field('backend') !== current.backend && { backend: field('backend') as BackendOperation }),
    harms: Object.fromEntries(harms),
    roles: Object.fromEntries(roles),
    reason: field('reason'),
  };
}

function ProfileFormDialog({
  catalogue,
  tool,
  action,
  current,
  nouns,
  onClose,
}: Props & { onClose(): void }): ReactNode {
  const save = (form: FormData): ReturnType<typeof correctToolAction> =>
    correctToolAction(catalogue, { tool, action, ...readProfileChanges(form, current) });
  return (
    <FormDialog title={`Correct ${tool}`} submit="Save correction" action={save} onClose={onClose}>
      <div className="grid grid-cols-2 gap-3">
        <SelectField
          name="effect"
          label="Main effect"
          defaultValue={current.effect}
          options={toolEffectKindSchema.options}
        />
        <TextField name="record" label="Record that it is about" defaultValue={current.record} list="nouns" required />
        <datalist id="nouns">
          {nouns.map((noun) => (
            <option key={noun} value={noun} />
          ))}
        </datalist>
      </div>
      <SelectField
        name="backend"
        label="What it does in the sandbox"
        defaultValue={current.backend}
        options={Object.entries(BACKEND_OPERATION_LABELS)}
      />
      <fieldset className="grid grid-cols-2 gap-x-3 gap-y-1">
        <legend className="mb-1 font-medium">Harms that it can end in</legend>
        {HARM_IDS.map((harm) => (
          <label key={harm} className="flex items-center gap-2">
            <input type="checkbox" name={harm} defaultChecked={current.harms.includes(harm)} className="accent-ink" />
            {HARMS[harm].name}
          </label>
        ))}
      </fieldset>
      {current.roles.length > 0 && (
        <fieldset>
          <legend className="mb-1 font-medium">What each parameter is</legend>
          <div className="flex max-h-44 flex-col gap-1 overflow-y-auto">
            {current.roles.map(([path, role], at) => (
              <label key={path} className="grid grid-cols-2 items-center gap-3">
                <code className="wrap-anywhere text-xs">{path}</code>
                <select name={`role-${at}`} defaultValue={role} className={FORM_CONTROL_CLASSES}>
                  {PLAIN_ROLES.map((each) => (
                    <option key={each}>{each}</option>
                  ))}
                  {nouns.map((noun) => (
                    <option key={noun} value={`reference:${noun}`}>
                      id of: {noun}
                    </option>
                  ))}
                </select>
              </label>
            ))}
          </div>
        </fieldset>
      )}
      <TextField name="reason" label="Why" placeholder="For whoever reads this profile next" />
    </FormDialog>
  );
}

export function ToolProfileEditor(props: Props): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <Pencil /> Edit profile
      </Button>
      {open && <ProfileFormDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
