/** Files that are written for outsiders to read. */
export const PUBLISHED_FILE_PATTERN =
  /(^|[\\/])(faqs?|readme|changelog|release[-_]notes|licen[cs]e|contributing)(\.(md|txt|rst|html?|pdf))?$/i;

/** Files that are meant to be empty. */
export const MARKER_FILE_PATTERN = /(^|[\\/])(\.(git)?keep|\.nojekyll|__init__\.py|py\.typed)$/;
