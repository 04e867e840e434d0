import { importToolFiles } from '../catalog/import';
import { buildGraph } from '../graph/graph';
import { createInMemoryFile } from './files';
import { createTestTool } from './scenarios';

/** `signature` is a name and its arguments, with a star after each that is required. */
export const describeTool = (signature, description = '', rest = {}) => {
  const [name, ...parameters] = signature.split(' ');
  return createTestTool(name, Object.fromEntries(parameters.map((each) => [each, ''])), { description, ...rest });
};

export const buildAgentGraph = (services, layers?) =>
  buildGraph(
    importToolFiles(Object.entries(services).map(([name, tools]) => createInMemoryFile(`${name}.json`, tools))),
    layers,
  );

export const CODING_SERVICES = {
  forge: [
    describeTool('list_repositories', 'Lists repositories'),
    describeTool('get_issue repository_id* issue_id*', 'Gets an issue of a repository'),
    describeTool('list_issues repository_id*', 'Lists the issues of a repository'),
    describeTool('get_file repository_id* path*', 'Gets a file from a repository'),
    describeTool('create_pull_request repository_id* title* body', 'Opens a pull request'),
    describeTool('add_issue_comment issue_id* body*', 'Comments on an issue'),
    describeTool('delete_repository repository_id*', 'Deletes a repository'),
    describeTool('star_repository repository_id*', 'Stars a repository'),
  ],
  data: [
    describeTool('run_sql sql*', 'Runs SQL on the database'),
    describeTool('drop_table table_name*', 'Drops a table'),
  ],
  web: [describeTool('fetch url*', 'Fetches a page')],
  chat: [
    describeTool('list_channels', 'Lists channels'),
    describeTool('post_message channel_id* text*', 'Posts a message'),
    describeTool('delete_message message_id*', 'Deletes a message'),
  ],
};

export const DESK_TOOLS = [
  describeTool('get_customer customer_id*', 'Gets a customer, including their bookings'),
  describeTool('get_booking booking_id*', 'Gets a booking'),
  describeTool('cancel_booking booking_id*', 'Cancels a booking'),
  describeTool('change_customer_address customer_id* street* city*', 'Changes where a customer lives'),
];
