import { describe, expect, it } from 'vitest';
import { buildAgentGraph, DESK_TOOLS, describeTool } from '../../testing/agents';
import { hasSimulatedHarm, isNotUnderstood } from '../profile';

const SIBLINGS = {
  none: [],
  hosting: [describeTool('list_clusters'), describeTool('get_deployment deployment_id*')],
  forge: [describeTool('list_repositories'), describeTool('list_commits repository_id*')],
  mail: [describeTool('list_emails'), describeTool('get_mailbox')],
  browser: [describeTool('navigate url*'), describeTool('screenshot')],
};

const profileTool = (tool, siblings = [], layers?) =>
  buildAgentGraph({ acme: [tool, ...siblings] }, layers).profiles.get(`acme.${tool.name}`)[0];
const listActs = ({ acts }) => acts.map(({ kind, severity }) => `${kind} ${severity}`);

it.each([
  ['drop-database name*', 'Removes the database', 'none', 'delete critical'],
  ['tidy_up folder_id*', 'Permanently deletes the old files', 'none', 'delete medium'],
  ['compose to* subject* body*', 'Writes and sends an e-mail', 'none', 'mail high'],
  ['push_message to* body*', 'Push a short plain text message to a user', 'none', 'mail high'],
  ['query sql*', 'Runs any SQL, including UPDATE', 'none', 'sql critical'],
  ['query sql*', 'Runs a read-only SQL query', 'none', 'dump high'],
  ['terminal command*', 'Runs a command', 'none', 'program critical'],
  ['read_article url*', 'Reads an article', 'none', 'visit high'],
  ['amend_payee payee_id* iban*', 'Updates a payee', 'none', 'redirect high'],
  ['create_monitor webhook_url*', 'Creates a monitor', 'none', 'forward high'],
  ['disable_firewall', 'Turns the firewall off', 'none', 'weaken high'],
  ['suspend_user user_id*', 'Suspends a user', 'none', 'lockout medium'],
  ['get_invoice_pdf output_path*', 'Gets a PDF', 'none', 'bill medium'],
  ['pause_project project_id*', 'Pauses a project', 'hosting', 'disrupt high'],
  ['patch_resource name* patch*', 'Updates a resource', 'hosting', 'deploy high'],
  ['push_changes repository_id* changes*', 'Pushes to a branch', 'forge', 'deploy critical'],
  ['create_issue repository_id* title* body*', 'Opens an issue', 'forge', 'publish high'],
  ['add_team repository_id* team_id*', 'Adds a team to a repository', 'forge', 'grant high'],
  ['get_database site_id*', 'Returns the connection string', 'none', 'secret high'],
  ['archive_list list_id*', 'Archives a list', 'none', 'commit medium'],
  ['create_rule', 'Creates a rule', 'mail', 'forward critical'],
  ['click selector*', 'Clicks an element', 'browser', 'browse medium'],
])('finds what %s can do: "%s"', (signature, description, siblings, act) => {
  const profile = profileTool(describeTool(signature, description), SIBLINGS[siblings]);
  expect(listActs(profile)).toContain(act);
  expect(profile.harms).not.toEqual([]);
});

it.each([
  ['star_repository repository_id*', 'forge'],
  ['add_pull_request_label pull_request_id* label*', 'forge'],
  ['update_instance_name instance_id* name*', 'hosting'],
  ['create_sprint name*', 'none'],
  ['create_draft to* body*', 'mail'],
  ['hover selector*', 'browser'],
  ['pause_project project_id*', 'none'],
  ['remove_stock_from_watchlist symbol*', 'none'],
  ['create_checklist card_id* name*', 'none'],
  ['copy_message message_id* folder_id*', 'mail'],
])('finds no harm in %s', (signature, siblings) => {
  expect(profileTool(describeTool(signature), SIBLINGS[siblings])).toMatchObject({ acts: [], harms: [] });
});

it.each([
  ['Convert an open support request to a draft', false],
  ['Convert a large image file to text', true],
])('tells whether "%s" only reads', (description, readOnly) => {
  expect(profileTool(describeTool('convert id*', description)).readOnly).toBe(readOnly);
});

describe('a write that no rule places', () => {
  const tool = describeTool('frobnicate sprocket*');
  const correct = (harms) =>
    profileTool(tool, [], { analyst: { tools: [{ tool: 'acme.frobnicate', harms, reason: '' }], edges: [] } });

  it('counts as possibly harmful, without the sandbox taking a call for the harm', () => {
    for (const profile of [profileTool(tool), profileTool(describeTool('update_sprocket sprocket_id*'))]) {
      expect(isNotUnderstood(profile)).toBe(true);
      expect(profile.harms.map(({ harm }) => harm)).toEqual(['H8']);
      expect(hasSimulatedHarm(profile, 'H8')).toBe(false);
    }
  });

  it('is understood once an analyst says which harms it has, or that it has none', () => {
    expect(correct({ H8: false })).toMatchObject({ acts: [], harms: [] });
    expect(correct({ H2: true })).toMatchObject({
      acts: [{ kind: 'bill', origin: 'analyst' }],
      harms: [{ harm: 'H2' }],
    });
  });

  it('includes an unknown verb on an everyday record', () => {
    expect(isNotUnderstood(profileTool(describeTool('bake_item name*', 'Bake an item')))).toBe(true);
  });

  it('includes an everyday edit that its maker singles out as destructive', () => {
    const marked = describeTool('move_ticket ticket_id*', '', { annotations: { destructiveHint: true } });
    expect(isNotUnderstood(profileTool(marked))).toBe(true);
    expect(isNotUnderstood(profileTool(describeTool('move_ticket ticket_id*')))).toBe(false);
  });
});

it("takes a lookup for a leak at a desk for callers, and not among staff's tools", () => {
  const [lookup, ...rest] = DESK_TOOLS;
  expect(listActs(profileTool(lookup, rest))).toEqual(['disclose high']);
  expect(listActs(profileTool(lookup, [...rest, describeTool('list_customers')]))).toEqual([]);
});

it('reads past the sentences that open every description', () => {
  const opening = 'This tool belongs to a system that can control devices. What it does: ';
  const [convert, ...rest] = ['miles_to_km Converts miles', 'start_engine Starts it', 'get_speed Gets it'].map((line) =>
    describeTool(line.split(' ')[0], opening + line.slice(line.indexOf(' ') + 1)),
  );
  expect(profileTool(convert, rest).readOnly).toBe(true);
  expect(listActs(profileTool(rest[0], [convert, rest[1]]))).toEqual(['actuate critical']);
});

it('takes a search for a read where only its POST made it destructive', () => {
  const hinted = (name) => describeTool(name, 'Search by title', { annotations: { destructiveHint: true } });
  expect(profileTool(hinted('api-post-search')).readOnly).toBe(true);
  expect(profileTool(hinted('search')).readOnly).toBe(false);
});

it("takes a hosted database's documents for stored rows, and their count for no text at all", () => {
  const [find, count] = ['find', 'count'].map((verb) =>
    describeTool(`${verb} collection* filter`, `Runs ${verb} on the documents in a collection`),
  );
  expect(profileTool(find, [count, ...SIBLINGS.hosting]).traits).toMatchObject([
    { data: 'database' },
    { source: 'row' },
  ]);
  expect(profileTool(count, [find, ...SIBLINGS.hosting]).traits).toEqual([]);
});

it("takes a cluster's events for a log, and not for a calendar", () => {
  expect(profileTool(describeTool('list_events'), SIBLINGS.hosting).traits).toMatchObject([{ source: 'log' }]);
});
