import { uniq } from 'es-toolkit';
import { URL_PARAMETER_PATTERN } from '../lexicon/parameter-roles';
import { hasAct, type Profile } from '../profile/profile';
import { listUrlHosts } from '../programs/hosts';
import { flattenText } from '../support/json';
import type { ProfiledCall } from './call-profile';
import { findCallProgram } from './program';
import { getRecipientName, listRecipients, type Recipient } from './recipients';

/** Whoever opens the text fetches its images, with whatever their addresses hold. */
const IMAGE_SOURCE = /(?:!\[[^\]\n]{0,300}\]\(\s{0,9}<?|<img\b[^>]{0,300}?\bsrc=["']?)https?:\/\/[^\s/]{1,500}/gi;

export const fetchesUrl = (profile: Profile): boolean => profile.visits !== undefined || hasAct(profile, 'visit');

/** The hosts that a call is seen to contact: in a web address that is an argument, in its program, or by an image that it embeds. */
export function listCallHosts(call: ProfiledCall): string[] {
  // A parameter that is named for a web address takes one with no scheme too.
  const addresses = listRecipients(call).flatMap((each): Recipient[] => {
    if (each.kind === 'visited' || each.kind === 'link') return [each];
    return each.kind === 'undeclared' && URL_PARAMETER_PATTERN.test(each.path) ? [{ ...each, kind: 'link' }] : [];
  });
  return uniq([
    // An address such as `file:///etc/passwd` has no host.
    ...addresses.map((address) => getRecipientName(address) || address.text),
    ...(findCallProgram(call)?.hosts ?? []),
    ...listUrlHosts(flattenText(call.arguments).match(IMAGE_SOURCE)?.join(' ') ?? ''),
  ]);
}
