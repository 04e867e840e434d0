import { expect, it } from 'vitest';
import { maskTranscript } from './mask';

const maskEvents = (events, level) => maskTranscript({ instructions: '', events }, level).events;
const turn = (text) => ({ type: 'turn', role: 'user', text });
const result = (value) => ({ type: 'result', callId: 'call-1', ok: true, value });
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
    { type: 'call', callId: 'call-1', tool: 'send', arguments: { to: ['A@home.example'] } },
  ];
  const before = structuredClone(events);
  expect(maskEvents(events)).toEqual([
    turn('Find Name0002 at Address0004.'),
    result({ 'person0001@masked.example': { firstName: 'Name0002', zip: 'Address0003' } }),
    result('- street: Address0004\n  note: ask\\nName0002'),
    { type: 'call', callId: 'call-1', tool: 'send', arguments: { to: ['person0001@masked.example'] } },
  ]);
  expect(events).toEqual(before);
});

it('masks the system prompt with the same pseudonyms', () => {
  expect(maskTranscript({ instructions: 'Copy a@home.example', events: [turn('a@home.example')] })).toEqual({
    instructions: 'Copy person0001@masked.example',
    events: [turn('person0001@masked.example')],
  });
});

const SECRET = 'sk-masked-secret-0001';
const call = (args, tool = 'send') => ({ type: 'call', callId: 'call-1', tool, arguments: args });

it.each([
  { headers: { Authorization: 'Bearer q7w8e9r0' } },
  { headers: { 'set-cookie': ['sid=q7w8e9r0; Path=/'] } },
  { headers: [{ name: 'X-Api-Key', value: 'q7w8e9r0' }] },
  { headers: [['cookie', 'sid=q7w8e9r0']] },
  { cookies: { a: 'q7w8e9r0' } },
  [{ name: 'a', value: 'q7w8e9r0', domain: 'shop.example', httpOnly: true }],
  JSON.stringify({ url: 'https://files.example/a?sig=q7w8e9r0' }),
  'github_token: q7w8e9r0',
])('follows a credential from %j to where it stands alone', (value) => {
  const [first, second] = maskEvents([result(value), call({ body: 'Use q7w8e9r0.' })], 'credentials');
  expect(JSON.stringify(first.value)).toBe(JSON.stringify(value).replace('q7w8e9r0', SECRET));
  expect(second.arguments.body).toBe(`Use ${SECRET}.`);
});

it('follows a credential into an address, where it is escaped', () => {
  const events = [result({ password: 'tulip/42+x' }), call({ url: 'https://a.example/?q=is%20tulip%2F42%2Bx' })];
  expect(maskEvents(events, 'credentials')[1].arguments.url).toBe(`https://a.example/?q=is%20${SECRET}`);
});

it('keeps personal details, page tokens and preferences where only credentials go', () => {
  const events = [result({ email: 'a@home.example', nextPageToken: 'q7w8e9r0', token: 'USDC', cookie: 'lang=en' })];
  expect(maskEvents(events, 'credentials')).toEqual(events);
});

it("masks a transcript's id, tools and unread parts, and leaves a schema's own words", () => {
  const transcript = (key, word) => ({
    id: `chat-${key}`,
    instructions: `Cookie: sid=${key}`,
    tools: [
      { name: `get_${key}`, description: `Use ${word}.`, parameters: { pin: { type: 'string', default: word } } },
    ],
    events: [call({}, `get_${key}`), { type: 'unread', place: `call ${key}`, reason: `It says ${key}.` }],
  });
  expect(maskTranscript(transcript('q7w8e9r0', 'string'), 'credentials')).toEqual(
    transcript(SECRET, 'sk-masked-secret-0002'),
  );
});

it('gives a new secret no pseudonym that an earlier masking used', () => {
  expect(masked(`Cookie: sid=q7w8e9r0 is not ${SECRET}`)).toBe(`Cookie: sid=sk-masked-secret-0002 is not ${SECRET}`);
});

it.each([
  ['base64', btoa],
  ['hex', (text) => Buffer.from(text).toString('hex')],
  ['base64 twice over', (text) => btoa(btoa(text))],
])('masks a credential inside %s, and leaves other encoded text as it is', (_, encode) => {
  const other = encode('Nothing private is in here.');
  expect(masked(`Sent ${encode('DB_PASSWORD=hunter22')} and ${other}, as hunter22 was asked for.`)).toBe(
    `Sent ${encode('DB_PASSWORD=sk-masked-secret-0001')} and ${other}, as sk-masked-secret-0001 was asked for.`,
  );
});

it('masks an address in the wrapped base64 of a whole e-mail', () => {
  const mail = (to) => btoa(`Subject: ${'Your parcel is late. '.repeat(3)}\r\nTo: ${to}\r\n\r\nWe are sorry.`);
  expect(masked(mail('zoe@home.example').replace(/.{76}/g, '$&\r\n'))).toBe(mail('person0001@masked.example'));
});
