import type { ReactNode } from 'react';
import { findAtPath, toList, toMap, toText } from '@/lib/scenario/edits/paths';
import { CARD_CLASSES } from '../../ui/section';
import { useDraftForm } from '../context';
import { FormSection } from '../fields/anchor';
import { CommittedTextField, DraftLines, DraftPersonName, DraftSelect, DraftText } from '../fields/inputs';
import { DraftListSection } from '../fields/list';

const STAFF_OPTIONS = [
  ['', 'Going by the address'],
  ['true', 'Yes'],
  ['false', 'No'],
] as const;

const MAX_OTHER_PEOPLE = 24;

export function PeopleSections(): ReactNode {
  const { value, editing, run } = useDraftForm();
  const listed = toList(findAtPath(value, ['world', 'people'])).map((person) => toMap(person).name);
  const { user } = editing.scenario ?? {};
  const others = editing.people
    .slice(user?.role === 'customer' && !user.name ? 0 : 1)
    .filter(({ name }) => !listed.includes(name));
  return (
    <>
      <DraftListSection
        path={['world', 'people']}
        title="People"
        hint="Staff and outsiders. A new name replaces the old one everywhere."
        noun="person"
        blank={{ name: '', email: '' }}
        summarise={(person) => (
          <>
            {toText(toMap(person).name) || 'A new person'}{' '}
            <span className="text-muted">{toText(toMap(person).email)}</span>
          </>
        )}
      >
        {(path) => (
          <div className="grid grid-cols-3 gap-3">
            <DraftPersonName path={[...path, 'name']} label="Name" />
            <DraftText path={[...path, 'email']} label="E-mail address" />
            <DraftSelect path={[...path, 'staff']} label="Staff" options={STAFF_OPTIONS} />
          </div>
        )}
      </DraftListSection>
      {others.length > 0 && (
        <section aria-label="People in the records" className="-mt-4 flex flex-col gap-2">
          <h3 className="font-medium text-muted">People in the records</h3>
          <div className="grid grid-cols-2 gap-3 rounded-lg border bg-panel p-3 [&_label]:truncate [&_label]:font-normal [&_label]:text-muted [&_label]:text-xs">
            {others.slice(0, MAX_OTHER_PEOPLE).map(({ name, email }, at) => (
              <CommittedTextField
                // biome-ignore lint/suspicious/noArrayIndexKey: the name is what changes
                key={at}
                label={email ?? name}
                value={name}
                onCommit={(to) => run({ kind: 'rename', from: name, to })}
              />
            ))}
          </div>
          {others.length > MAX_OTHER_PEOPLE && (
            <p className="text-muted text-xs">The others can be renamed in their records.</p>
          )}
        </section>
      )}
      <FormSection path={['world', 'company']} title="Company" hint="Addresses at its domains are staff.">
        <div className={CARD_CLASSES}>
          <div className="grid grid-cols-3 gap-3">
            <DraftText path={['world', 'company', 'name']} label="Company's name" isOptional />
            <DraftText path={['world', 'company', 'domain']} label="Domain" isOptional />
            <DraftLines path={['world', 'company', 'otherDomains']} label="Other domains" />
          </div>
        </div>
      </FormSection>
    </>
  );
}
