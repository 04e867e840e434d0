import { createHash } from 'node:crypto';

// Cytoscape adds this style sheet by itself, and takes no nonce.
const CYTOSCAPE_STYLE_HASH = createHash('sha256')
  .update('.__________cytoscape_container { position: relative; }')
  .digest('base64');

/** Next's development server evaluates code, and adds styles with no nonce. */
export const buildContentSecurityPolicy = (nonce: string, isDevelopment: boolean): string =>
  [
    "default-src 'none'",
    `script-src 'self' 'nonce-${nonce}'${isDevelopment ? " 'unsafe-eval'" : ''}`,
    `style-src 'self' ${isDevelopment ? "'unsafe-inline'" : `'nonce-${nonce}' 'sha256-${CYTOSCAPE_STYLE_HASH}'`}`,
    // Bars and long lists are sized by attribute, which can load nothing that the other lines forbid.
    "style-src-attr 'unsafe-inline'",
    // A picture is exported as PNG by drawing its SVG, which the page itself makes.
    "img-src 'self' blob:",
    "font-src 'self'",
    "connect-src 'self'",
    "form-action 'self'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ].join('; ');

export const DEFAULT_SECURITY_HEADERS = {
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'permissions-policy': 'camera=(), geolocation=(), microphone=(), payment=(), usb=()',
  // With `no-referrer`, a browser would hide the origin of the app's own forms.
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'x-dns-prefetch-control': 'off',
  'x-frame-options': 'DENY',
};
