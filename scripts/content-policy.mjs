// A content security policy in the page itself, as most static hosts cannot send one as a header.
import { createHash } from 'node:crypto';

const hashOf = (script) => `'sha256-${createHash('sha256').update(script).digest('base64')}'`;

function policyFor(html) {
  const inline = [...html.matchAll(/<script\b(?![^>]*\bsrc=)[^>]*>(.*?)<\/script>/gs)];
  return [
    "default-src 'none'",
    `script-src ${inline.length ? inline.map(([, script]) => hashOf(script)).join(' ') : "'self'"}`,
    "worker-src 'self' blob:",
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "font-src 'self' data:",
    "connect-src 'self' data:",
    "manifest-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
}

/** A Vite plugin. It runs last, so that it sees the scripts as they are shipped. */
export const contentPolicy = () => ({
  name: 'content-policy',
  enforce: 'post',
  generateBundle: {
    order: 'post',
    handler(_, bundle) {
      const page = bundle['index.html'];
      const tag = `<meta http-equiv="Content-Security-Policy" content="${policyFor(page.source)}" />`;
      page.source = page.source.replace(/<meta charset[^>]*>/, `$&\n    ${tag}`);
    },
  },
});
