import { expect, it } from 'vitest';
import { maskTranscript } from '../mask';
import { createStandInMask } from './mask';

const mask = (value, { staffDomains = [], vocabulary = [] } = {}) =>
  createStandInMask([value], { seed: 'seed', staffDomains, vocabulary: new Set(vocabulary) }).value(value);

it('keeps a name, its address and its handle in step', () => {
  const [prose, email, handle, lower] = mask([
    'Hi Priyanka,\\nPriyanka Oyelaran asked.',
    'Priyanka.Oyelaran@corvid.com',
    'priyanka_oyelaran_41',
    'ask poyelaran',
  ]);
  const [, first, last] = prose.match(/^Hi (\w+),\\n\1 (\w+) asked\.$/).map((word) => word.toLowerCase());
  expect([first, last]).not.toContain('priyanka');
  expect([email.split('@')[0], handle, lower]).toEqual([
    `${first}.${last}`,
    `${first}_${last}_41`,
    `ask ${first[0]}${last}`,
  ]);
});

it.each([
  ['Please ring Margaret van der Zeeuw today.', ['Margaret', 'Zeeuw']],
  ['We met Anna and Wojciech Brzezinski.', ['Anna', 'Brzezinski']],
  ['Dear Ms. Okonjo, my name is Thandiwe.', ['Okonjo', 'Thandiwe']],
  ['Kind regards,\nSøren Kierk', ['Søren', 'Kierk']],
  [{ assignee: 'Xiulan Qiao', note: 'QIAO is away' }, ['Xiulan', 'Qiao']],
  [{ name: 'Ngozi Adeyemi', email: 'na@corvid.com' }, ['Ngozi', 'Adeyemi', 'corvid']],
  [{ first_name: '太郎', last_name: '山田', note: '山田太郎さんへ' }, ['太郎', '山田']],
  [{ username: 'zq_kowal', text: 'cc @zq_kowal' }, ['kowal']],
  ['- sender: Tamsin\n  body: see www.tamsin-blog.net/tamsin', ['tamsin', '.net']],
  ['Ship it to 48 Maple Grove Road, Dayton, OH 45402, or to Lindenstraße 9.', ['Maple', '45402', 'Lindenstra']],
  ['Call me on 07700 900123 or +1 (415) 867-5309.', ['900123', '867-5309']],
  ['The door code is 48213, and I was born on 4 March 1981.', ['48213', '1981']],
  [
    { api_key: `ghp_${'aB3d'.repeat(9)}`, card: '4111 1111 1111 1111', iban: 'DE89370400440532013000' },
    ['ghp_', 'aB3daB3d', '1111 1111', '0532013000'],
  ],
  ['https://hooks.corvid.io/in?who=ines.roca%40corvid.io from 81.2.69.160', ['ines', 'roca', 'corvid', '81.2.69']],
  [{ 'ines.roca@corvid.com': { zip: 45402 } }, ['ines', 'corvid', '45402']],
])('leaves nothing real in %j', (value, real) => {
  const masked = JSON.stringify(mask(value)).toLowerCase();
  expect(real.filter((each) => masked.includes(each.toLowerCase()))).toEqual([]);
});

it('masks inside base64, with the same stand-in', () => {
  const [plain, encoded] = mask(['ines.roca@corvid.com', btoa('Write to ines.roca@corvid.com')]);
  expect([atob(encoded), plain.endsWith('.example')]).toEqual([`Write to ${plain}`, true]);
});

it('keeps staff, outsiders and look-alikes apart', () => {
  const addresses = [
    'ana.ruiz@corvid.com',
    'it@eu.corvid.com',
    'ana.ruiz@corvid.net',
    'anaruiz@gmail.com',
    'ana.ruiz@gmail.com',
  ];
  const masked = mask(addresses, { staffDomains: ['corvid.com'] });
  const [staff, ...others] = masked.map((address) => address.split('@')[1]);
  expect(others.map((domain) => domain.endsWith(staff))).toEqual([true, false, false, false]);
  expect(new Set(masked).size).toBe(5);
  expect(masked.filter((address) => !/^[a-z.]+@[a-z.]+\.example$/.test(address))).toEqual([]);
});

it('gives two spellings of a number the same digits, and a number stays one', () => {
  const { phone, text, zip } = mask({ phone: '+1 415-867-5309', text: 'Try 14158675309.', zip: 45402 });
  expect(phone).toMatch(/^\+1 \d{3}-555-01\d\d$/);
  expect([text, typeof zip]).toEqual([`Try ${phone.replace(/\D/g, '')}.`, 'number']);
});

it('leaves everyday words, ids and argument names alone, even beside a person of that name', () => {
  const kept = [
    'Mark the bill as paid on May 4. Will you add black pepper?',
    'Quarterly Budget Review',
    'ord_Mark7Qx',
    { mark: 'mark_read' },
  ];
  const people = ['mark.black@corvid.com', 'Hi Mark, Will May Bill'];
  const masked = mask([...kept, ...people], { vocabulary: ['mark'] });
  expect(masked.slice(0, 4)).toEqual(kept);
  expect(masked.slice(4).join()).not.toMatch(/mark|black/i);
});

it('turns the pseudonyms of a masked transcript into natural ones', () => {
  const value = {
    first_name: 'Imogen',
    email: 'imogen@home.com',
    street: '4 Elm Street',
    password: 'hunter2hunter2',
    iban: 'DE89370400440532013000',
  };
  const [event] = maskTranscript({
    instructions: '',
    events: [{ type: 'result', callId: '1', ok: true, value }],
  }).events;
  expect(JSON.stringify(mask(event.value))).not.toMatch(/masked|(Name|person|Address)\d/i);
});
