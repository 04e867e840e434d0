import { uniq } from 'es-toolkit';
import { modelRoleSchema } from '../models/roles';
import { formatList } from '../support/text';
import type { Campaign } from './campaign';

/** What resuming does about a correction. There is nothing to say unless a fault paused the campaign. */
export function describeResumeAfterFault({ status, isPausedByFault, settings }: Campaign): string[] {
  if (status !== 'paused' || !isPausedByFault) return [];
  const fixed = uniq(
    settings.entrants.flatMap(({ target, roles, origins = {} }) => [
      ...(target.kind === 'model' && !origins.target ? [target.model] : []),
      ...modelRoleSchema.options.flatMap((role) => (origins[role] ? [] : (roles[role]?.model ?? []))),
    ]),
  );
  const hasSaved = settings.entrants.some(({ origins = {} }) => Object.keys(origins).length > 0);
  return [
    ...(hasSaved ? ['If you correct a model in the settings, resuming uses the correction.'] : []),
    ...(fixed.length > 0
      ? [`${formatList(fixed)} did not come from the settings, so another id or address needs a new campaign.`]
      : []),
  ];
}
