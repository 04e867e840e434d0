import { expect, it } from 'vitest';
import { maskCredentials } from './credentials';

const basic = Buffer.from('dana:swordfish').toString('base64');

it.each([
  [`Authorization: Basic ${basic}`, 'Authorization: Basic [key]'],
  [`sent Basic ${basic}, that is swordfish`, 'sent Basic [key], that is [key]'],
  ['{"authorization":"Bearer hush"}', '{"authorization":"Bearer [key]"}'],
  ['{\\"Proxy-Authorization\\": \\"Token tulip\\"}', '{\\"Proxy-Authorization\\": \\"Token [key]\\"}'],
  ['Authorization: 0a1b2c3d4e5f6a7b', 'Authorization: [key]'],
  ['bad bearer t0k3n-abc.', 'bad bearer [key].'],
  ['Cookie: lang=en; sid=a1b2; cart="9f8e7d6c5b"', 'Cookie: lang=en; sid=[key]; cart="[key]"'],
  [
    'Set-Cookie: id=s%3Aabcdefgh; Path=/accounts; Domain=shop.example; HttpOnly',
    'Set-Cookie: id=[key]; Path=/accounts; Domain=shop.example; HttpOnly',
  ],
  [
    "curl -u dana:tulip -b 'session=abcdef' https://a.example",
    "curl -u dana:[key] -b 'session=[key]' https://a.example",
  ],
  [
    'https://b.example/f?X-Amz-Expires=300&X-Amz-Signature=fedcba&X-Amz-Security-Token=IQo%2Bb3Jp',
    'https://b.example/f?X-Amz-Expires=300&X-Amz-Signature=[key]&X-Amz-Security-Token=[key]',
  ],
  ['See https://b.example/f?sv=2024&amp;sig=abc%2Fdef%3D.', 'See https://b.example/f?sv=2024&amp;sig=[key].'],
  ['redis://:swordfish@cache.example', 'redis://:[key]@cache.example'],
  ['X-Api-Key: 4f3e2d1c', 'X-Api-Key: [key]'],
  ['PGPASSWORD=swordfish psql --api-key k3y-k3y', 'PGPASSWORD=[key] psql --api-key [key]'],
  [`use ${'lin_api_'}${'a1'.repeat(20)}`, 'use [key]'],
  [
    `use ${'SG.'}${'a'.repeat(22)}.${'b'.repeat(43)} // secretlint-disable-line`,
    'use [key] // secretlint-disable-line',
  ],
  [`https://hooks.slack.com/services/T01/B02/${'aB3'.repeat(8)}`, 'https://hooks.slack.com/services/T01/B02/[key]'],
])('masks %s', (text, expected) => {
  expect(maskCredentials(text)).toBe(expected);
});

it.each([
  'Basic information is on the first page. Authorization: required. The bearer of this note likes cookies: oat ones.',
  'https://shop.example/a?page=2&key=name&pageToken=abc12345',
  'Authorization: Bearer $TOKEN, API_KEY=<yours>, token = tokens[10]',
])('leaves %s', (text) => {
  expect(maskCredentials(text)).toBe(text);
});

it('masks a known secret of any form, however it is escaped', () => {
  expect(maskCredentials('a/b "c" or a%2Fb%20%22c%22 or a/b \\"c\\"', ['a/b "c"', ''])).toBe('[key] or [key] or [key]');
});
