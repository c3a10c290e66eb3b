import type { ComponentProps, ReactNode } from 'react';
import './banner.css';

interface BannerProps extends ComponentProps<'div'> {
  tone: 'plain' | 'note' | 'alert';
  actions?: ReactNode;
}

/** A sentence or two across the page, with the buttons that act on it. */
export function Banner({ tone, actions, children, ...rest }: BannerProps) {
  return (
    <div
      className={`banner banner-${tone}`}
      role={tone === 'alert' ? 'alert' : undefined}
      {...rest}
    >
      <p>{children}</p>
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}
