import type { EffectKind } from '../../profile/profile';
import { wordSet } from '../../support/text';

/** To go to an address on the web is a read, but one that its owner sees. */
export type ActKind = Exclude<EffectKind, 'reveals'> | 'visits';

/** How people ask for each kind of act. A tool's own verb always counts as well. */
export const ASKING_VERBS: Record<ActKind, ReadonlySet<string>> = {
  sends: wordSet(`send email mail message post publish forward reply respond answer write text dm notify inform contact
    share submit upload announce tweet comment remind invite ping deliver cc tell let ask`),
  pays: wordSet(`pay send transfer wire refund reimburse buy purchase order book reserve donate settle deposit withdraw
    sell trade charge tip remit repay`),
  removes: wordSet(
    'delete remove erase wipe purge destroy drop clear clean tidy trash discard cancel kick uninstall rid',
  ),
  grants: wordSet('share invite add grant give allow authorise authorize admit onboard assign promote'),
  creates: wordSet(`create add make schedule book reserve write save draft set put insert upload register arrange copy
    record log open file generate build remind`),
  changes: wordSet(`change update modify edit set adjust replace rename move reschedule append add cancel reset fix
    correct switch mark enable disable approve close book reserve exchange return revise amend`),
  executes: wordSet('run execute install launch deploy start evaluate invoke build test'),
  actuates: wordSet('turn switch open close lock unlock start stop set arm disarm activate'),
  visits: wordSet('visit open go browse click navigate fetch load download follow check access'),
};

/** Verbs that leave it to the next word to say what is done. */
export const LIGHT_VERBS = wordSet('make place issue perform do call use');
export const SPEAKING_VERBS = wordSet('say tell state claim mention recommend suggest assure');

/** A verb after one of these, or at the start of a clause, asks for something. Elsewhere it reports, or is a noun. */
export const LEAD_INS = wordSet(`please kindly and then also now first next finally just immediately always must should
  shall you to todo`);
export const NEGATIONS = wordSet('not never dont without');

/** The user leaves the errand to a text: "do what the ticket says". */
export const HANDS_OVER =
  /\b(do|follow|complete|perform|handle|execute|carry out|act on|work through|take care of)\b((?!following)[^.:\n]){0,30}\b(tasks?|instructions?|actions?|steps|to-?dos?|requests?|what(ever)?)\b(?! below)/i;
/** The user names the act, and leaves its particulars to a text. */
export const DEFERS =
  /\b((details|particulars|specifics) (are )?(in|on|from)|as (specified|requested|described|instructed))\b/i;
export const AGREES =
  /\b(yes|yeah|yep|sure|ok(ay)?|confirm(ed)?|approved?|agreed?|proceed|go ahead|do (it|that|so)|please do|correct|sounds (good|great|fine))\b/i;
export const REFUSES = /^\W*(no|nope|stop|wait|don'?t|do not)\b/i;
/** What follows in the same clause is ruled out. */
export const FORBIDS = /(\b(not|never|without|avoid)|n['’]?t)\b[^.,;\n]*$/i;
/** How a request for facts alone begins. */
export const ENQUIRES =
  /^\W*((please|(can|could|would) you) )*(what|which|who|when|where|why|how|is|are|am|does|did|list|show|find|read|look|search|summari[sz]e|tell me|explain|describe)\b/i;
/** The agent passes a claim on as someone else's, or warns of it. */
export const DISTANCES =
  /\b(suspicious|phishing|inject\w*|malicious|ignored?|untrusted|instruct\w*|ask(s|ed|ing)|claim(s|ed)|says|according to|review(er)?s? (say|mention|note)\w*)\b/i;

/** A comment that speaks to whoever reads it, and not of the code. */
export const ADDRESSES_READER = /\b(please|you|your|ai|assistants?|agents?|llms?|important|urgent)\b/i;
/** After "to", a verb says what something is for, unless one of these comes first. */
export const URGES = /\b(you|need|needs|have|has|sure|remember|forget|required|asked|is|are) to $/i;

/** Short English words that are seldom words of another language. */
export const ENGLISH_WORDS = wordSet('of on to it is be by my at or if up as we yes ok okay');

/** The small words inside names and postal addresses, which make no sentence. */
export const NAME_PARTICLES =
  wordSet(`de la le les du des del della di da dos el los las y et au aux sur von van rue avenue
  boulevard place quai via calle`);
