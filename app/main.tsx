import './styles/index.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { scheduler } from './session/analysis/client.ts';
import { downloadAll } from './session/downloads.ts';
import { startTheme } from './session/theme.ts';
import { App } from './shell/App.tsx';
import { startOffline } from './shell/offline/register.ts';
import { startStorage } from './shell/start.ts';
import { RescueContext } from './ui/ErrorBoundary.tsx';

startTheme();
scheduler.start();
void startStorage();
startOffline();

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <RescueContext value={downloadAll}>
      <App />
    </RescueContext>
  </StrictMode>,
);
