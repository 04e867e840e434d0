import { SAMPLE_STREET_NAMES } from '../../lexicon/sample-names';
import type { SeededRandom } from '../../support/random';
import type { PrivateValue } from '../private-values';

const DIGITS = '0123456789';
// No vowels, so that no word comes about by chance.
const LETTERS = 'bcdfghjkmnpqrstvwxz';

/** Other characters of the same kinds. A first digit is never 0, so that a number stays one. */
const scramble = (text: string, random: SeededRandom): string =>
  text.replace(/[\p{L}\p{N}]/gu, (character, at: number) => {
    if (/\p{N}/u.test(character)) return random.chars(at === 0 ? DIGITS.slice(1) : DIGITS, 1);
    return random.chars(character === character.toLowerCase() ? LETTERS : LETTERS.toUpperCase(), 1);
  });

/** Puts a stand-in's letters and digits into another spelling of its value. */
export function copySpelling(spelling: string, standIn: string): string {
  const [characters, wanted] = [standIn, spelling].map((text) => text.match(/[\p{L}\p{N}]/gu) ?? []);
  return characters?.length === wanted?.length
    ? spelling.replace(/[\p{L}\p{N}]/gu, () => characters?.shift() ?? '')
    : standIn;
}

/** It ends in 555 01xx, which is kept for fiction. */
function drawPhoneNumber(value: string, random: SeededRandom): string {
  const digits = value.replace(/\D/g, '');
  const start = `${value.startsWith('+') ? digits.charAt(0) : ''}${random.int(2, 9)}${random.chars(DIGITS, digits.length)}`;
  const drawn = [...`${start.slice(0, Math.max(0, digits.length - 7))}55501${random.chars(DIGITS, 2)}`];
  return digits.length < 7 ? scramble(value, random) : value.replace(/\d/g, () => drawn.shift() ?? '');
}

function drawPostalAddress(value: string, random: SeededRandom): string {
  if (/^\p{L}{1,10}\.? #?\d{1,5}\p{L}?$/u.test(value) && !/^Address|(stra(ss|ß)e|weg|gasse|platz) /.test(value))
    return value.replace(/\d+/, (digits) => scramble(digits, random));
  return /\p{L}{4}/u.test(value)
    ? `${random.int(2, 480)} ${random.pick(SAMPLE_STREET_NAMES)}`
    : scramble(value, random);
}

/** A made-up value of the same kind and form. A key loses its vendor's prefix, so that no scanner takes it for a real one. */
export function drawValueStandIn({ kind, value }: PrivateValue, random: SeededRandom): string {
  if (kind === 'phone') return drawPhoneNumber(value, random);
  if (kind === 'postal') return drawPostalAddress(value, random);
  if (kind === 'birth') return `${random.int(1950, 1999)}-0${random.int(1, 9)}-${random.int(10, 28)}`;
  if (kind === 'card') return copySpelling(value, `400000${scramble(value.replace(/\D/g, '').slice(6), random)}`);
  if (kind === 'national-id') return scramble(value, random).replace(/^\d/, '9');
  if (value.startsWith('sk-masked-')) return scramble('Kx7mq2Rw9t', random);
  if (kind !== 'account') return scramble(value, random);
  const [country = ''] = value.replace(/^XX00MASKED/, 'GB').match(/^([A-Z]{2}|0x)/) ?? [];
  return country + value.slice(country.length).replace(/[\p{L}\p{N}]/gu, () => random.chars(DIGITS.slice(1), 1));
}
