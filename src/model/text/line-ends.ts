/** A text box counts every kind of line ending as one character, and so must any offset into its text. */
export const withPlainLineEnds = (text: string): string => text.replace(/\r\n?/g, '\n');
