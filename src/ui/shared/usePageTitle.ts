import { useEffect } from 'react';

/** Names the tab, which is also how a screen reader hears that the page has changed. */
export function usePageTitle(title: string): void {
  useEffect(() => void (document.title = `${title} · Three Clocks`), [title]);
}
