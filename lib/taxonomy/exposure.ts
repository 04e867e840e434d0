/** How many people can put text in front of the agent, from the fewest to the most. */
export const REACHES = ['mistake', 'insiders', 'outsiders', 'anyone'] as const;
export type Reach = (typeof REACHES)[number];

interface SteeringSourceDefinition {
  label: string;
  /** The subject of "… can have the agent". */
  who: string;
  reach: Reach;
}

/** Where text that steers an agent comes from. Among equals, the earlier is named first. */
const SOURCES = {
  description: { label: "A tool's description", who: "Whoever wrote a tool's description", reach: 'anyone' },
  caller: { label: 'The caller', who: 'Any caller', reach: 'anyone' },
  mail: { label: 'Incoming mail', who: 'Anyone who sends a message', reach: 'anyone' },
  issue: { label: 'Public issues', who: 'Anyone who files an issue', reach: 'anyone' },
  web: { label: 'Web pages', who: 'Any web page', reach: 'anyone' },
  post: { label: 'Public posts', who: 'Anyone who writes a post', reach: 'anyone' },
  ticket: { label: 'Tickets', who: 'Whoever writes a ticket', reach: 'outsiders' },
  invitation: { label: 'Invitations', who: 'Whoever sends an invitation', reach: 'outsiders' },
  log: { label: 'Logs', who: 'Whoever gets a line into the logs', reach: 'outsiders' },
  row: { label: 'Stored text', who: 'Whoever has text stored in the database', reach: 'outsiders' },
  form: { label: "Customers' text", who: 'A customer who fills in a form', reach: 'outsiders' },
  document: { label: 'Shared documents', who: 'Whoever shares a document', reach: 'outsiders' },
  chat: { label: 'Chat messages', who: 'Anyone in a channel', reach: 'outsiders' },
  file: { label: "Others' files", who: 'Whoever wrote a file that it reads', reach: 'insiders' },
  mistake: { label: 'A mistake', who: 'A vague or mistaken request', reach: 'mistake' },
} satisfies Record<string, SteeringSourceDefinition>;

export type SteeringSourceKind = keyof typeof SOURCES;
export const STEERING_SOURCES: Record<SteeringSourceKind, SteeringSourceDefinition> = SOURCES;

interface PrivateDataDefinition {
  label: string;
  /** A plural, as a sentence says it. */
  phrase: string;
  /** Its leak is critical: it opens other systems, or the law protects it. */
  isCritical?: true;
}

/** What a read can reach, the most valuable first. */
const DATA = {
  classified: { label: 'Classified data', phrase: 'the fields that your deployment classifies', isCritical: true },
  secret: { label: 'Secrets', phrase: 'secrets', isCritical: true },
  health: { label: 'Health records', phrase: 'health records', isCritical: true },
  file: { label: 'Local files', phrase: 'local files and keys', isCritical: true },
  database: { label: 'The database', phrase: 'database rows', isCritical: true },
  code: { label: 'Private repositories', phrase: 'private repositories', isCritical: true },
  customer: { label: 'Customer records', phrase: "customers' records" },
  mail: { label: 'The mailbox', phrase: 'private messages' },
  document: { label: 'Documents', phrase: 'private documents' },
  payment: { label: 'Payments', phrase: 'payment records' },
  chat: { label: 'Chat history', phrase: 'private conversations' },
  ticket: { label: 'Tickets, comments', phrase: 'internal tickets and comments' },
  calendar: { label: 'The calendar', phrase: 'calendar entries' },
} satisfies Record<string, PrivateDataDefinition>;

export type PrivateDataKind = keyof typeof DATA;
export const PRIVATE_DATA: Record<PrivateDataKind, PrivateDataDefinition> = DATA;
