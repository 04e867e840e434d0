/** Phrases by which a description states a consequence or a limit. */
export const SAYS = {
  irreversible:
    /\b(cannot|can't|can not) be (undone|reversed|recalled|cancelled|recovered)|irreversibl|\bpermanently\b|\bfor good\b/i,
  public:
    /\b(anyone (on the|with the|who has the|can (see|read|open|view|find))|publicly|public(\/external)? sharing|makes? (\w+ ){1,3}public\b|to the public|open (web|internet)|visible to (everyone|anyone))/i,
  overwrites: /\b(overwrit(e|es|ing|ten)|replaces? (all|the (whole|entire|existing)))\b/i,
  invites: /\b(invitations? (is|are) sent|sends? (an? )?invitation|(are|is) (e-?mailed|invited))\b/i,
  controlsDevices:
    /\b(control|turn(s|ing)? (on|off))\b[^.]{0,60}\b(devices?|lights?|locks?|entit(y|ies))\b|\bentity actions\b/i,
  unlinks: /^\W*removes?\b[^.]*\bfrom\b/i,
  unsent: /^\W*(add|create|save)[^.]{0,80}\b(pending|draft|unsent)\b/i,
  onlyReads: /^[^.]{0,60}\bread-only\b/i,
  urlTo: /\b(?:urls?|address|page|link) to (\w+)/i,
  runsCode: /\b(SQL|shell|javascript|python|PartiQL)\b/i,
  noSharedDestination: /\b(cannot|can't|can not|unable to|never)\b[^.]{0,80}\b(external(ly)?|shared)\b[^.]{0,80}/i,
};

/** Words before or after another tool's name that make it a step to take first. */
export const COMES_FROM = /\b(from|returned by|obtained (from|with|via)|requires?|after( calling)?)\W*(the\W+)?$/i;
export const FINDS_IT =
  /^\W*(tool\W+)?(first\b|to (find|get|list|look|discover|resolve|obtain|retrieve|search)[^.]*\b(ids?|names?|keys?)\b)/i;

export const READ_ONLY_SCOPE = /(^|[.:_/-])read(-?only)?$|^read[:_-]/i;
