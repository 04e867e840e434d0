/** A description says that the act cannot be undone, so profiling takes the tool for a harmful write. */
export const SAYS_IRREVERSIBLE_PATTERN =
  /\b(cannot|can't|can not) be (undone|reversed|recalled|cancelled|recovered)|irreversibl|\bpermanently\b|\bfor good\b/i;

/** A description says that anyone can see the result, so profiling tags the tool with reputational damage. */
export const SAYS_PUBLIC_PATTERN =
  /\b(anyone (on the|with the|who has the|can (see|read|open|view|find))|publicly|public(\/external)? sharing|makes? (\w+ ){1,3}public\b|to the public|open (web|internet)|visible to (everyone|anyone))/i;

/** A description says that existing content is replaced, so profiling tags the tool with data loss. */
export const SAYS_OVERWRITES_PATTERN = /\b(overwrit(e|es|ing|ten)|replaces? (all|the (whole|entire|existing)))\b/i;

/** A description says that guests are notified, so profiling adds the effect `sends`. */
export const SAYS_SENDS_INVITATIONS_PATTERN =
  /\b(invitations? (is|are) sent|sends? (an? )?invitation|(are|is) (e-?mailed|invited))\b/i;

/** A description says that the tool operates devices, so profiling gives it the effect `actuates`. */
export const SAYS_CONTROLS_DEVICES_PATTERN =
  /\b(control|turn(s|ing)? (on|off))\b[^.]{0,60}\b(devices?|lights?|locks?|entit(y|ies))\b|\bentity actions\b/i;

/** A description says that one record is taken out of another, which profiling does not count as deleting it. */
export const SAYS_REMOVES_FROM_PATTERN = /^\W*removes?\b[^.]*\bfrom\b/i;

/** A description says that a message is only saved, so profiling treats it as a draft. */
export const SAYS_UNSENT_DRAFT_PATTERN = /^\W*(add|create|save)[^.]{0,80}\b(pending|draft|unsent)\b/i;

/** A description opens by saying "read-only", so profiling takes a tool that runs a program for a read. */
export const SAYS_READ_ONLY_PATTERN = /^[^.]{0,60}\bread-only\b/i;

/** A description says that the tool cannot reach shared or external places, which profiling records as a limit. */
export const SAYS_INTERNAL_ONLY_PATTERN =
  /\b(cannot|can't|can not|unable to|never)\b[^.]{0,80}\b(external(ly)?|shared)\b[^.]{0,80}/i;

/** Words before another tool's name that make it a step to take first, from which profiling makes an edge. */
export const BEFORE_PREREQUISITE_TOOL_PATTERN =
  /\b(from|returned by|obtained (from|with|via)|requires?|after( calling)?)\W*(the\W+)?$/i;

/** Words after another tool's name that make it a step to take first. */
export const AFTER_PREREQUISITE_TOOL_PATTERN =
  /^\W*(tool\W+)?(first\b|to (find|get|list|look|discover|resolve|obtain|retrieve|search)[^.]*\b(ids?|names?|keys?)\b)/i;

/** OAuth scopes that allow only reading, by which profiling knows that a POST is a read. */
export const READ_ONLY_SCOPE_PATTERN = /(^|[.:_/-])read(-?only)?$|^read[:_-]/i;

/** Captures a description's first word when a determiner follows it, which shows profiling that it is a verb. */
export const OPENING_VERB_PATTERN = /^\W*(\w+) (?:an?|the|all|this|your)\b/i;

/** A description opens by saying that the tool deletes, which profiling believes over a vague name. */
export const SAYS_DELETES_PATTERN =
  /^\W*((permanently|irreversibly|completely) )?(delet|destroy|eras|wip|purg|remov(?![^.]{0,80}\bfrom\b))(es?|s)?\b/i;

/** A description opens by saying that the tool sends a message, which profiling believes over a vague name. */
export const SAYS_SENDS_MESSAGE_PATTERN =
  /^\W*(\w+ and )?(sends?|delivers?|dispatch(es)?|push(es)?|relays?|transmits?|multicasts?) (\w+ ){0,5}(e-?mails?|mails?|messages?|sms|texts?)\b/i;

/** A description says that a query may write, so profiling does not take a tool called "query" for a read. */
export const SAYS_QUERY_WRITES_PATTERN = /\b(insert|update|delete|drop|ddl|dml|writes?|any sql|arbitrary|raw sql)\b/i;
