import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import AxeBuilder from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';
import { NAVIGATION_GROUPS } from '../components/shell/screens';
import { CLI_BIN_PATH, createTempFolder } from '../lib/testing/files';
import { createEnv, startServer } from './server';
import { SharedServer } from './shared-server';

/** Goes to a screen by the header's links: its tab, unless that is open, and then its own link. */
export async function openScreen(page, name) {
  const link = (label) => page.getByRole('banner').getByRole('link', { name: label, exact: true });
  const group = NAVIGATION_GROUPS.find(({ screens }) => screens.some(({ label }) => label === name));
  if (group && group.screens[0].label === name) return link(group.label).click();
  if (group && !(await link(group.label).getAttribute('aria-current'))) await link(group.label).click();
  await link(name).click();
}

export class Workbench {
  constructor(readonly page) {}

  region(name) {
    return this.page.getByRole('region', { name, exact: true });
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  get step() {
    return this.page.getByRole('article', { name: 'Step' });
  }

  /** Cytoscape keeps its instance on its container, which is how a test learns what is drawn where. */
  nodes(selector) {
    return this.page.evaluate(
      (query) =>
        document
          .querySelector('#canvas')
          ?._cyreg?.cy.nodes(query)
          .map((node) => ({ label: node.data('label'), ...node.renderedPosition() })) ?? [],
      selector,
    );
  }

  async clickNode(label) {
    const selector = `[label *= "${label}"]`;
    await expect.poll(() => this.nodes(selector)).not.toEqual([]);
    await this.page.locator('#canvas').hover();
    const [{ x, y }] = await this.nodes(selector);
    await this.page.locator('#canvas').click({ position: { x, y } });
  }

  /** A real click on the middle of an edge. */
  async clickEdge(selector) {
    const middle = () =>
      this.page.evaluate(
        (query) => document.querySelector('#canvas')?._cyreg?.cy.edges(query)[0]?.renderedMidpoint(),
        selector,
      );
    await expect.poll(middle).toBeTruthy();
    await this.page.locator('#canvas').hover();
    await this.page.locator('#canvas').click({ position: await middle() });
  }

  /** Presses Tab until the focus is on this, as someone without a mouse would, and then Enter. */
  async reach(locator, key = 'Enter') {
    await locator.waitFor();
    for (let presses = 0; !(await locator.evaluate((element) => element === document.activeElement)); presses++) {
      expect(presses).toBeLessThan(150);
      await this.page.keyboard.press('Tab');
    }
    await this.page.keyboard.press(key);
  }

  async command(text, option) {
    await this.page.keyboard.press('Control+k');
    await this.page.keyboard.type(text);
    await expect(this.page.getByRole('option', { name: option, selected: true })).toBeVisible();
    await this.page.keyboard.press('Enter');
  }

  /** Shortcuts work once the page's scripts have run, which a drawn canvas shows. */
  async drawn() {
    await expect.poll(() => this.nodes('node')).not.toEqual([]);
  }

  async planImport(files, name) {
    await this.button('Import tools').click();
    await this.page.getByLabel('Tool lists').setInputFiles(files);
    await this.page.getByRole('dialog').getByLabel('Catalogue').fill(name);
    await this.button('Continue').click();
  }

  async importFiles(files, name) {
    await this.planImport(files, name);
    await this.button('Import').click();
  }

  async expectAccessible() {
    // Next takes the title away for a moment while it navigates.
    await expect(this.page).toHaveTitle(/\S/);
    // The app has no frames, so axe needs no second page to merge their results, and what passes need not be described.
    const axe = new AxeBuilder({ page: this.page }).setLegacyMode().options({ resultTypes: ['violations'] });
    const { violations } = await axe.analyze();
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  }
}

/** Gathers errors, breaches of the content security policy, and requests to anywhere else. */
export async function watch(page, address) {
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on(
    'console',
    (message) => message.type() === 'error' && !message.text().includes('404') && faults.push(message.text()),
  );
  page.on(
    'request',
    (request) =>
      !request
        .url()
        .replace(/^blob:/, '')
        .startsWith(address) && faults.push(`Requested ${request.url()}`),
  );
  // A breach that a script catches, such as a try at `eval`, is not logged by the browser.
  await page.addInitScript(() =>
    addEventListener('securitypolicyviolation', (event) => console.error(`Breached ${event.violatedDirective}`)),
  );
  return faults;
}

function skipSamplesAhead() {
  const send = globalThis.fetch;
  globalThis.fetch = async (input, init) =>
    String(input).startsWith('/api/recipes/prepare') ? new Response(null, { status: 503 }) : send(input, init);
}

/** Each test has a data folder that is as good as new and, if it asks for a page, a server on loopback. */
export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern
  env: async ({}, use) => {
    const home = createTempFolder();
    await use(createEnv(home.path));
    home.remove();
  },

  harmflow: async ({ env }, use) => {
    await use(
      (...args) =>
        new Promise((resolve) => {
          // A last argument of `{ input }` is typed in.
          const { input = '' } = typeof args.at(-1) === 'object' ? args.pop() : {};
          execFile(process.execPath, [CLI_BIN_PATH, ...args], { env, maxBuffer: 2 ** 28 }, (error, stdout, stderr) =>
            resolve({ status: error?.code ?? 0, stdout, stderr, json: () => JSON.parse(stdout) }),
          ).stdin.end(input);
        }),
    );
  },

  sharedServer: [
    // biome-ignore lint/correctness/noEmptyPattern: as above
    async ({}, use) => {
      const shared = new SharedServer();
      await use(shared);
      await shared.discard();
    },
    { scope: 'worker' },
  ],

  /** The worker's server, to whose folder `env` then points. A test that has changed `env` or its folder gets its own. */
  server: async ({ env, sharedServer }, use) => {
    const home = env.HARMFLOW_HOME;
    if (isDeepStrictEqual(env, createEnv(home)) && readdirSync(home).length === 0) {
      const server = await sharedServer.lend();
      env.HARMFLOW_HOME = server.home;
      return use(server);
    }
    const server = await startServer(env);
    await use(server);
    await server.stop();
  },

  /** The server's origin, at which the test's browser is signed in. */
  address: async ({ server, context }, use) => {
    await server.admit(context);
    await use(server.address);
  },

  /** Explore has the server write ten samples ahead of any click, which takes longer than most tests. */
  writesSamplesAhead: [false, { option: true }],

  app: async ({ page, address, writesSamplesAhead }, use) => {
    const faults = await watch(page, address);
    if (!writesSamplesAhead) await page.addInitScript(skipSamplesAhead);
    await page.goto(address);
    await use(new Workbench(page));
    expect(faults).toEqual([]);
    await page.close();
  },
});

export { expect, startServer };
