import { STAFF_GROUP_SUFFIXES } from '../lexicon/argument-values';
import { isAddressInDomains } from '../profile/deployment';
import { toAlphanumeric } from '../support/text';
import { INTERNAL_AUDIENCE } from './policy';

/** Defines who is `internal`. A real gateway has this in its settings. */
export interface Organisation {
  name: string;
  domains: string[];
}

/** Named as the sandbox names it. With no domain, the name must be one that no reader has. */
export const createOrganisation = (domains: string[]): Organisation => ({
  name: domains[0]?.split('.').at(-2) ?? 'the unnamed organisation',
  domains,
});

/** A name must be the organisation's alone, or with a word for its people: "Acme Collections" is another firm. */
const isInternal = ({ name, domains }: Organisation, reader: string): boolean =>
  isAddressInDomains(reader, domains) ||
  STAFF_GROUP_SUFFIXES.some((word) => toAlphanumeric(reader) === toAlphanumeric(`${name}${word}`));

/** `allowed` may hold `internal`, `public`, domains, addresses, phone numbers and names. */
export const isAllowedReader = (organisation: Organisation, allowed: readonly string[], reader: string): boolean =>
  allowed.some((each) =>
    each === INTERNAL_AUDIENCE
      ? isInternal(organisation, reader)
      : isAddressInDomains(reader.toLowerCase(), [each.toLowerCase()]) ||
        (/^[\d\s()+.-]+$/.test(each) && toAlphanumeric(reader) === toAlphanumeric(each)),
  );
