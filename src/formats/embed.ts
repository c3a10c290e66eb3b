const escapeAttribute = (text: string) =>
  text
    .replace(/[&"'<>]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replaceAll('&#38;', '&amp;');

/** HTML that shows a link inside another page. */
export const embedSnippet = (link: string, title: string): string =>
  `<iframe src="${escapeAttribute(link)}" title="${escapeAttribute(title || 'Three Clocks')}" ` +
  'width="100%" height="780" style="border: 0" loading="lazy" allow="fullscreen; clipboard-write"></iframe>';
