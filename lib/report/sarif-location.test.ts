import { expect, test } from 'vitest';
import { toSarifArtifactUri } from './sarif-location';

test.each([
  ['./tools/my mail#1.json', 'tools/my%20mail%231.json'],
  ['tools\\mail.yaml', 'tools/mail.yaml'],
  ['/repo/tools/mail.json', 'tools/mail.json'],
  ['/home/someone/mail.json', 'mail.json'],
  ['../other/mail.json', 'mail.json'],
  ['C:\\Users\\someone\\mail.json', 'mail.json'],
  ['https://mcp.example/secret/tools.json', 'services/mail'],
  ['built in', 'services/mail'],
])('%s is placed at %s', (file, uri) => {
  expect(toSarifArtifactUri({ name: 'mail', file }, '/repo')).toBe(uri);
});
