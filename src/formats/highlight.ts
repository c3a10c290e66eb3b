export type Language = 'js' | 'c' | 'python' | 'wgsl';

export interface Token {
  text: string;
  kind?: 'comment' | 'keyword' | 'literal';
}

const KEYWORDS: Record<Language, string> = {
  js: 'const|let|for|while|await|new|export|function|return|if',
  c: 'for|int|float|double|static|sizeof|size_t|if|return',
  python: 'for|in|import|def|with',
  wgsl: 'const|let|var|fn|for|while|loop|if|else|return|struct|break|continue|alias|override',
};

/** Splits one line for colouring. Nothing that the lab shows has a comment that spans lines. */
export function highlight(line: string, language: Language): Token[] {
  const comment = language === 'python' ? '#.*' : '//.*';
  const literal = String.raw`'[^']*'|"[^"]*"|\b\d[\w.]*`;
  const pattern = new RegExp(
    String.raw`(${comment})|(${literal})|(@\w+|\b(?:${KEYWORDS[language]})\b)`,
  );
  const kinds = [undefined, 'comment', 'literal', 'keyword'] as const;
  // Splitting on a pattern with three groups gives: plain text, then each group, and so on.
  return line.split(pattern).flatMap((text, i) => (text ? { text, kind: kinds[i % 4] } : []));
}
