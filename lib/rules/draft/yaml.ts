import { isSeq, parseDocument } from 'yaml';
import { deploymentFileFormat } from '../../profile/files';
import type { RuleDraftReport, UnexpressedSentence } from './report';

export const describeUnexpressedSentence = ({ number, text, isPartial, reason }: UnexpressedSentence): string[] => [
  `${number}. ${text}`,
  `   ${isPartial ? 'Only partly expressed. ' : ''}${reason}`,
];

/** A line break in a sentence would otherwise end the comment. */
const toComment = (lines: string[]): string => lines.map((line) => ` ${line.replace(/[\s\p{Cc}]/gu, ' ')}`).join('\n');

/** A deployment file with the drafts, each under its sentences, and what was not expressed in a closing comment. */
export function formatRuleDraftsAsYaml({ drafts, unexpressed }: RuleDraftReport, model: string): string {
  const document = parseDocument(deploymentFileFormat.write({ rules: drafts.map(({ rule }) => rule) }, 'yaml'));
  document.commentBefore = toComment([
    `Drafted by the model ${model}. Read each rule against its sentence before you use it.`,
  ]);
  for (const [at, { from }] of drafts.entries()) {
    const [rule, tools] = [document.getIn(['rules', at]), document.getIn(['rules', at, 'tools'])];
    Object.assign(rule ?? {}, { commentBefore: toComment(from.map(({ number, text }) => `${number}. ${text}`)) });
    if (isSeq(tools)) tools.flow = true;
  }
  const list = (title: string, isRule: boolean): string[] => {
    const listed = unexpressed.filter(({ cause }) => (cause !== 'no-rule') === isRule);
    return listed.length > 0 ? [title, ...listed.flatMap(describeUnexpressedSentence)] : [];
  };
  const closing = [...list('Not expressed:', true), ...list('No rule, by the word of the model:', false)];
  if (closing.length > 0) document.comment = toComment(closing);
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}
