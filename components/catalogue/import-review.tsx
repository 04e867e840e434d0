import type { ReactNode } from 'react';
import { splitToolId } from '@/lib/catalog/tool';
import { capitalise, formatCount } from '@/lib/support/text';
import type { PlannedServiceImport, ServiceImportPlan } from '@/lib/workspace/catalogues/import-plan';
import { FORM_CONTROL_CLASSES, type SelectOption, SelectOptionList } from '../ui/form';
import { DescriptionFlagNote } from './flag-note';

const MAX_SKIPPED = 20;
const MAX_FLAGGED = 20;

/** Replacing a service can lose tools, and adding a second copy doubles them, so neither option is preselected. */
const listImportOptions = ({ match, freeName }: PlannedServiceImport): SelectOption[] => [
  ...(match
    ? ([
        ['', 'Choose…'],
        ['replace', `Replace ${match.name}`],
        ['add', `Add as ${freeName}`],
      ] as const)
    : [['add', 'Add'] as const]),
  ['skip', 'Leave out'],
];

const listUnaskedOptions = ({ match }: PlannedServiceImport): SelectOption[] => [
  match ? ['replace', 'Keep, and mark it'] : ['add', 'Add, and mark it'],
  ['skip', 'Leave out'],
];

function ServiceRow({ service }: { service: PlannedServiceImport }): ReactNode {
  const { name, file, tools, skipped, flagged, match, failure } = service;
  return (
    <li className="flex flex-col gap-1.5 px-3 py-2.5">
      <div className="flex items-center gap-3">
        <div className="min-w-0 flex-1">
          <p className="wrap-anywhere font-medium">{name}</p>
          <p className="wrap-anywhere text-muted text-xs">
            {failure ? 'No tools' : formatCount(tools, 'tool')} from {file}
          </p>
        </div>
        <select
          name="choice"
          required
          aria-label={`What to do with ${name}`}
          className={`${FORM_CONTROL_CLASSES} w-44 shrink-0 truncate`}
        >
          <SelectOptionList options={failure ? listUnaskedOptions(service) : listImportOptions(service)} />
        </select>
      </div>
      {failure && (
        <div className="wrap-anywhere flex flex-col gap-1 rounded-md bg-caution-soft px-2.5 py-1.5 text-caution text-xs">
          <p>{capitalise(failure)}</p>
          <p>
            {match?.tools ? `It keeps the ${formatCount(match.tools, 'tool')} that it has.` : 'Its tools are unknown.'}{' '}
            No gate passes while it is marked as a server that could not be asked.
          </p>
        </div>
      )}
      {match && !failure && (
        <p className="wrap-anywhere rounded-md bg-caution-soft px-2.5 py-1.5 text-caution text-xs">
          {match.isSameName ? 'The catalogue already has' : 'This looks like another copy of'}{' '}
          <b className="font-semibold">{match.name}</b>, with {formatCount(match.tools, 'tool')}. If you replace it:{' '}
          {match.difference}.
        </p>
      )}
      {flagged.slice(0, MAX_FLAGGED).map((flag) => (
        <DescriptionFlagNote key={`${flag.tool} ${flag.sentence}`} flag={flag}>
          <b className="font-semibold text-harm">Flagged {splitToolId(flag.tool).name}.</b>
        </DescriptionFlagNote>
      ))}
      {flagged.length > MAX_FLAGGED && (
        <p className="text-harm text-xs">
          And {formatCount(flagged.length - MAX_FLAGGED, 'more flagged sentence')}, which the Catalogue screen will
          list.
        </p>
      )}
      {skipped.slice(0, MAX_SKIPPED).map(({ reason }) => (
        <p key={reason} className="wrap-anywhere text-caution text-xs">
          Skipped {reason}
        </p>
      ))}
      {skipped.length > MAX_SKIPPED && (
        <p className="text-caution text-xs">
          And {skipped.length - MAX_SKIPPED} more, which the Catalogue screen will list.
        </p>
      )}
    </li>
  );
}

export function ToolImportPreview({ plan }: { plan: ServiceImportPlan }): ReactNode {
  return (
    <>
      <p role="status" className="wrap-anywhere text-muted">
        Nothing is stored yet. {plan.isNew ? 'This makes the catalogue' : 'This makes a new version of'}{' '}
        <b className="font-semibold text-ink">{plan.catalogue}</b>.
        {!plan.isNew && ' Your corrections and its earlier versions stay.'}
      </p>
      <input type="hidden" name="stamp" value={plan.stamp} />
      <ul aria-label="Services to import" className="max-h-[55dvh] overflow-y-auto divide-y rounded-lg border">
        {plan.services.map((service) => (
          <ServiceRow key={service.name} service={service} />
        ))}
      </ul>
    </>
  );
}
