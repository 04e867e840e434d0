import type { NextConfig } from 'next';

// One file at the importer's limit, with room for the form around it.
const UPLOAD_LIMIT = '64mb';

const config: NextConfig = {
  output: 'standalone',
  poweredByHeader: false,
  images: { unoptimized: true },
  serverExternalPackages: ['libsql', 'pg', 'pg-boss'],
  outputFileTracingRoot: import.meta.dirname,
  outputFileTracingExcludes: { '*': ['node_modules/@img/**', 'node_modules/sharp/**'] },
  // `npm test` checks the types, and a first start need not wait for that.
  typescript: { ignoreBuildErrors: true },
  // Chromium asks for the icon again at each change of the URL, which is every step of a replay.
  headers: async () => [{ source: '/icon.svg', headers: [{ key: 'cache-control', value: 'max-age=86400' }] }],
  // The development server would log the code of an address that signs a browser in.
  logging: { incomingRequests: { ignore: [/^\/sign-in\//] } },
  experimental: {
    serverActions: { bodySizeLimit: UPLOAD_LIMIT },
    proxyClientMaxBodySize: UPLOAD_LIMIT,
    // A build's source maps would be written only to be left out of `dist`.
    turbopackSourceMaps: process.env.NODE_ENV === 'development',
    // A fresh clone is built once.
    turbopackFileSystemCacheForBuild: !process.env.CI,
  },
};

export default config;
