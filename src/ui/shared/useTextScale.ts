import { createContext, use } from 'react';

/** How much larger than usual the text is. Drawings measured in pixels grow by the same factor. */
export const TextScale = createContext(1);

export const useTextScale = (): number => use(TextScale);
