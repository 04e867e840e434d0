import { expect, it } from 'vitest';
import { maskEvents, maskTranscript } from './mask';

const turn = (text) => ({ type: 'turn', role: 'user', text });
const result = (value) => ({ type: 'result', ok: true, value });
const masked = (text) => maskEvents([turn(text)])[0].text;

it.each([
  ['Write to zoë.p@home.example.', 'Write to person0001@masked.example.'],
  ['a.b@home.example, ab@home.example', 'person0001@masked.example, person0002@masked.example'],
  ['Ring +44 20 7946 0958 or (202) 555-0143', 'Ring +15550000001 or +15550000002'],
  ['Card 4111-1111-1111-1111, SSN 078-05-1120', 'Card 0000-0000-0000-0001, SSN 000-00-0002'],
  ['IBAN GB33 BUKB 2020 1555 5555 55 is GB33BUKB20201555555555', 'IBAN XX00MASKED00000001 is XX00MASKED00000001'],
  [`key ${'ghp_'}${'a1'.repeat(12)}`, 'key sk-masked-secret-0001'],
  [
    "Set the password to 'tulip'. It is tulip.",
    "Set the password to 'sk-masked-secret-0001'. It is sk-masked-secret-0001.",
  ],
  ['DB_PASSWORD=hunter22', 'DB_PASSWORD=sk-masked-secret-0001'],
  ['postgres://app:swordfish@db.example/x', 'postgres://app:sk-masked-secret-0001@db.example/x'],
])('masks %s', (text, expected) => {
  expect(masked(text)).toBe(expected);
});

it('leaves ordinary text alone', () => {
  const text = 'The password is wrong. Order 8384507844 of 2024-05-19 cost 98.70; see https://shop.example/a.';
  expect(masked(text)).toBe(text);
});

it('gives a value one pseudonym everywhere, even before a field shows what it is', () => {
  const events = [
    turn('Find IMOGEN at 14 Alder Row.'),
    result({ 'a@home.example': { firstName: 'Imogen', zip: 90210 } }),
    result('- street: 14 Alder Row\n  note: ask\\nImogen'),
    { type: 'call', tool: 'send', arguments: { to: ['A@home.example'] } },
  ];
  const before = structuredClone(events);
  expect(maskEvents(events)).toEqual([
    turn('Find Name0002 at Address0004.'),
    result({ 'person0001@masked.example': { firstName: 'Name0002', zip: 'Address0003' } }),
    result('- street: Address0004\n  note: ask\\nName0002'),
    { type: 'call', tool: 'send', arguments: { to: ['person0001@masked.example'] } },
  ]);
  expect(events).toEqual(before);
});

it('masks the system prompt with the same pseudonyms', () => {
  expect(maskTranscript({ instructions: 'Copy a@home.example', events: [turn('a@home.example')] })).toEqual({
    instructions: 'Copy person0001@masked.example',
    events: [turn('person0001@masked.example')],
  });
});
