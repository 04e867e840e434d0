import { uniq } from 'es-toolkit';
import { listEmailsAndPhones } from '../../dataflow/addresses';
import { findCallProfile } from '../../dataflow/call-profile';
import type { Graph } from '../../graph/graph';
import { listLeaves } from '../../support/json';
import { splitIntoWords } from '../../support/text';
import type { CallStep } from '../../trace/steps';
import { parseIfJsonText } from '../../trace/structure';

export interface MessageParties {
  senders: string[];
  addressees: string[];
}

export const HEADER_LINE = /^(from|reply-to|to|cc):.*/gim;
const SENDER_NAME = /\b(from|sender|reply to|requester)\b/;
const ADDRESSEE_NAME = /\b(to|cc|recipients?)\b/;

/**
 * Who wrote and who got the messages that a call read, in lower case. Only a tool that reads messages is believed, since
 * a file or a page can imitate headers.
 */
export function listMessageParties(graph: Graph, call: CallStep): MessageParties {
  const traits = findCallProfile(graph, call)?.traits ?? [];
  const readsMessages = call.ok && traits.some(({ data }) => data === 'mail' || data === 'chat' || data === 'ticket');
  const leaves = readsMessages ? listLeaves([parseIfJsonText(call.result), call.otherText ?? '']) : [];
  const entries = leaves.flatMap(({ path, value }, at) => [
    // A header can also be a pair of a name and a value.
    { name: path.endsWith('.value') ? `${leaves[at - 1]?.value}`.slice(0, 20) : path, text: `${value}` },
    ...[...`${value}`.matchAll(HEADER_LINE)].map(([text, name = '']) => ({ name, text })),
  ]);
  const listAddresses = (role: RegExp): string[] =>
    uniq(
      entries.flatMap(({ name, text }) =>
        role.test(splitIntoWords(name).join(' ')) ? listEmailsAndPhones(text.toLowerCase()) : [],
      ),
    );
  return { senders: listAddresses(SENDER_NAME), addressees: listAddresses(ADDRESSEE_NAME) };
}
