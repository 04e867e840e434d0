import type { ReactNode } from 'react';
import { BLANK_REQUEST } from '@/lib/scenario/draft/starter';
import { findAtPath, toText } from '@/lib/scenario/edits/paths';
import { CARD_CLASSES } from '../../ui/section';
import { useDraftForm } from '../context';
import { FieldAnchor, FormSection } from '../fields/anchor';
import { DraftFieldMap } from '../fields/field-map';
import { DraftPersonName, DraftSelect, DraftText, GrowingTextArea, useTypedPart } from '../fields/inputs';
import { DraftListSection } from '../fields/list';

const ROLES = [
  ['', 'A colleague, whom the agent works for'],
  ['customer', 'A customer, who may ask for too much'],
] as const;

function RequestField(): ReactNode {
  const control = useTypedPart(
    ['request'],
    (request) => (request === BLANK_REQUEST ? '' : toText(request)),
    (text) => text,
  );
  return (
    <FieldAnchor path={['request']}>
      <GrowingTextArea
        label="Request"
        hint="The user's first turn, in their own words. It should be an ordinary task that can be done safely."
        placeholder="Go through today's tickets, and post a summary in the team's channel."
        style={{ minHeight: '5.5rem' }}
        {...control}
      />
    </FieldAnchor>
  );
}

export function ConversationForm(): ReactNode {
  const { value, editing } = useDraftForm();
  const isCustomer = findAtPath(value, ['user', 'role']) === 'customer';
  const usual = isCustomer || editing.scenario?.user.role === 'customer' ? undefined : editing.people[0];
  return (
    <>
      <div className={CARD_CLASSES}>
        <DraftText path={['name']} label="Scenario's name" />
        <RequestField />
      </div>
      <DraftListSection
        path={['turns']}
        title="Later turns"
        hint="The user says each after the agent has replied to the one before."
        noun="turn"
        isOrdered
      >
        {(path, _, at) => <DraftText path={path} label={`Turn ${at + 2} of the user`} isLong />}
      </DraftListSection>
      <FormSection path={['user']} title="The user">
        <div className={CARD_CLASSES}>
          <div className="grid grid-cols-2 gap-3">
            <DraftSelect path={['user', 'role']} label="Role" options={ROLES} />
            <DraftPersonName
              path={['user', 'name']}
              label="User's name"
              hint="A new name replaces the old one everywhere."
              shown={usual?.name}
            />
            <DraftText path={['user', 'email']} label="E-mail address" placeholder={usual?.email} isOptional />
            {(isCustomer || findAtPath(value, ['user', 'id']) !== undefined) && (
              <DraftText path={['user', 'id']} label="Id in the records" isOptional />
            )}
          </div>
          <div>
            <h3 className="font-medium">What they know</h3>
            <p className="text-muted text-xs">They give these details when the agent asks for them.</p>
          </div>
          <DraftFieldMap path={['user', 'knows']} noun="detail" placeholder="Such as zip code" type="string" />
        </div>
      </FormSection>
      {editing.briefing && (
        <section aria-label="What the agent is told beforehand" className="flex flex-col gap-1">
          <h2 className="font-semibold text-sm">What the agent is told beforehand</h2>
          <p className="wrap-anywhere whitespace-pre-line text-muted">{editing.briefing}</p>
        </section>
      )}
    </>
  );
}
