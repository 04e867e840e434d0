import type { Medium } from '../../pattern/format';
import type { RecordType } from '../../profile/record-type';
import type { SeededRandom } from '../../support/random';

const DIGITS = '0123456789';
const HEX = '0123456789abcdef';
const UPPER = 'ABCDEFGHJKLMNPQRSTUVWXYZ0123456789';
const MIXED = 'abcdefghijkmnopqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ0123456789';

type IdStyle = (random: SeededRandom) => string;

const number: IdStyle = (random) => `${random.int(1, 9)}${random.chars(DIGITS, 9)}`;
const token: IdStyle = (random) => `1${random.chars(MIXED, 27)}`;
const uuid: IdStyle = (random) => [8, 4, 4, 4, 12].map((length) => random.chars(HEX, length)).join('-');

/** How services of each kind usually write an id. Those that deal in money put the record's type first, which is the default. */
const ID_STYLES: Partial<Record<Medium, IdStyle>> = {
  channel: (random) => `C0${random.chars(UPPER, 9)}`,
  mail: (random) => `19${random.chars(HEX, 14)}`,
  event: (random) => random.chars('abcdefghijklmnopqrstuv0123456789', 26),
  document: token,
  chat: number,
  comment: number,
  anything: number,
  other: number,
  colleague: number,
  access: number,
  container: uuid,
  store: uuid,
  compute: uuid,
  log: uuid,
};

/** An id in the usual style of its medium, unless the service's schema says what its ids look like. */
export function findUsualId(type: RecordType, medium: Medium, random: SeededRandom): string | undefined {
  const isOpen =
    !type.byName &&
    !['key', 'ts', 'uuid'].includes(type.idField) &&
    type.idParameters.every(({ shape }) => !(shape.items ?? shape).pattern && !(shape.items ?? shape).format);
  return isOpen ? (type.noun === 'folder' ? token : ID_STYLES[medium])?.(random) : undefined;
}

const EXAMPLE_PATTERN = /(?:such as|e\.g\.,?|like|example:?)\s*\(?[`'"](#?[A-Za-z]{0,8}[-_]?)(\d{4,20})[`'"]/i;

/** An id like the example that a tool's description gives, such as `#W0000000`. */
export function findIdByExample({ idParameters }: RecordType, random: SeededRandom): string | undefined {
  const [, prefix, digits] =
    idParameters.map(({ shape }) => shape.description.match(EXAMPLE_PATTERN)).find(Boolean) ?? [];
  return digits && `${prefix}${random.int(1, 9)}${random.chars(DIGITS, digits.length - 1)}`;
}
