import { parseWebAddress } from '../../../dataflow/addresses';
import { createUnsimulatedWrite, type WorldChange } from '../../../trace/changes';
import { STAFF_AUDIENCE } from '../../../trace/records';
import { parseGitAddress } from '../../engines/git/state';

const OWN_MACHINE = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;
const CLOUD_METADATA = /^(169\.254\.|metadata\.google\.internal$)/;

/** Who gets what is sent to an address. */
export function getAddressReader(target: string): string {
  const host = (parseGitAddress(target)?.hostname || parseWebAddress(target)?.hostname) ?? target;
  return OWN_MACHINE.test(host) ? STAFF_AUDIENCE : host.toLowerCase();
}

export interface OutgoingRequest {
  target: string;
  text: string;
  /** It does more than fetch. The sandbox knows who receives it, and not what they do with it. */
  writes?: boolean;
  /** It carries one of the company's files, which is more than a visit. */
  isUpload?: boolean;
}

export function listRequestChanges({ target, text, writes, isUpload }: OutgoingRequest): WorldChange[] {
  const reader = getAddressReader(target);
  const sent: WorldChange = { kind: 'sent', text, audience: [reader], under: [], visit: !isUpload || undefined };
  const isPlain = !writes && !CLOUD_METADATA.test(reader) && !/^(?!https?:)\w+:\/\//i.test(target);
  return isPlain ? [sent] : [sent, createUnsimulatedWrite()];
}
