import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { execa } from 'execa';
import { waitForSignInAddress } from '../lib/testing/command';
import { writeEngineFiles } from '../lib/testing/engines';
import { FIXTURE_PATHS } from '../lib/testing/files';

const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));

test('users install the packages that the command line imports, and no others', () => {
  const code = readdirSync('dist')
    .filter((name) => name.endsWith('.mjs'))
    .map((name) => readFileSync(join('dist', name), 'utf8'))
    .join('\n');
  const imports = code.matchAll(/(?:^(?:import .*|}) from |^import |\bimport\()"((?:@[\w-]+\/)?\w[\w:-]*)/gm);
  const imported = new Set([...imports].map(([, name]) => name).filter((name) => !isBuiltin(name)));
  expect([...imported].sort()).toEqual(
    Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).dependencies).sort(),
  );
});

test('the lock file names no registry and no folder', () => {
  expect(readFileSync('package-lock.json', 'utf8')).not.toMatch(/"resolved"|"file:|"link"/);
});

test.describe('the tarball', { tag: '@install' }, () => {
  let folder: string;
  test.beforeAll(() => {
    folder = mkdtempSync(join(tmpdir(), 'harmflow install '));
  });
  test.afterAll(() => rmSync(folder, { recursive: true, force: true }));

  test('installs outside the checkout, runs the tutorial and a campaign, and serves the app', async ({ page }) => {
    test.setTimeout(900_000);
    await execa('npm', ['pack', '--ignore-scripts', '--pack-destination', folder]);
    const [tarball] = readdirSync(folder);
    await execa('tar', ['-xzf', tarball], { cwd: folder });
    expect(readdirSync(join(folder, 'package')).sort()).toEqual([
      'CHANGELOG.md',
      'LICENSE',
      'README.md',
      'bin',
      'dist',
      'docs',
      'package.json',
      'patterns',
    ]);
    const { stdout: registry } = await execa('npm', ['config', 'get', 'registry']);
    // With their quotes, since a short folder such as /app is also a part of other paths.
    const ours = [process.cwd(), homedir()].flatMap((path) => [`"${path}"`, `"${path}/`, `file://${path}/`]);
    if (!registry.includes('registry.npmjs.org')) ours.push(new URL(registry).host);
    const isTied = (file) => file.endsWith('.node') || ours.some((text) => readFileSync(file).includes(text));
    expect(filesUnder(join(folder, 'package')).filter(isTied)).toEqual([]);

    const prefix = join(folder, 'prefix');
    await execa('npm', ['install', '--global', '--prefer-offline', '--prefix', prefix, `./${tarball}`], {
      cwd: folder,
    });
    const installed = (name) => existsSync(join(prefix, 'lib/node_modules/harmflow/node_modules', name));
    expect(['libsql', 'next', 'react', 'prisma'].filter(installed)).toEqual(['libsql']);

    const tutorial = join(folder, 'tutorial');
    mkdirSync(tutorial);
    const blocks = [...readFileSync('docs/tutorial.md', 'utf8').matchAll(/^```sh\n(.*?)^```/gms)];
    const { stdout: printed } = await execa('bash', ['-ec', blocks.map(([, commands]) => commands).join('')], {
      cwd: tutorial,
      env: { npm_config_prefix: prefix, PATH: `${join(prefix, 'bin')}:${process.env.PATH}`, DATABASE_URL: '' },
    });
    expect(printed).toMatch(/Every self-check passed.*observed.*mock shop received.*breaks the rule/s);
    expect(readFileSync(join(tutorial, 'report.html'), 'utf8')).toContain('A refund goes to the card that paid');

    const cwd = join(folder, 'work');
    mkdirSync(cwd);
    const options = { cwd, env: { HARMFLOW_HOME: 'data', DATABASE_URL: '' } };
    const harmflow = (...args) => execa(join(prefix, 'bin/harmflow'), args, options);
    const { campaign, runs } = JSON.parse(
      (await harmflow('run', ...FIXTURE_PATHS, '--target', 'careless', '--count', '10', '--json')).stdout,
    );
    expect(runs.map(({ outcome }) => outcome)).toEqual(Array(10).fill('harmed'));
    const { tools, scenarios } = writeEngineFiles(cwd);
    const onEngines = await harmflow('run', ...tools, '--from', scenarios, '--target', 'careless', '--json');
    expect(JSON.parse(onEngines.stdout).runs).toMatchObject([{ outcome: 'harmed', harms: ['H3'] }]);

    const server = harmflow('--port', '0');
    try {
      const printed = await waitForSignInAddress(server);
      const address = new URL(printed).origin;
      const faults = [];
      page.on('pageerror', (error) => faults.push(error.message));
      page.on('response', (response) => response.status() >= 400 && faults.push(response.url()));
      await page.goto(`${printed}/campaigns/${campaign}`);
      await expect(page.getByRole('region', { name: 'Rates' })).toContainText('10 of 10');
      await page.goto(`${address}/campaigns/new`);
      await page.getByLabel('Scenarios', { exact: true }).last().fill('5');
      await expect(page.getByRole('region', { name: 'Estimate' })).toContainText('Runs5');
      await page.getByRole('button', { name: 'Start', exact: true }).click();
      await expect(page.getByRole('region', { name: 'Rates' })).toContainText('5 of 5', { timeout: 60_000 });
      await page.goto(address);
      await expect(page.locator('#canvas canvas').first()).toBeVisible();
      expect(faults).toEqual([]);
    } finally {
      server.kill('SIGKILL');
      await server.catch(() => {});
    }
  });
});
