import './styles/index.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { scheduler } from './session/analysis/client.ts';
import { startTheme } from './session/theme.ts';
import { App } from './shell/App.tsx';
import { startOffline } from './shell/offline/register.ts';
import { startStorage } from './shell/start.ts';

startTheme();
scheduler.start();
void startStorage();
startOffline();

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
