import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { workOffline } from '../state/offline';
import { followAddress } from '../state/route';
import './theme.css';
import { App } from './app/App';

workOffline();
followAddress();

createRoot(document.querySelector('#root')!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
