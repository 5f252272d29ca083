import { lazy, Suspense, useEffect, type ReactNode } from 'react';
import { ChatScreen } from './chat/ChatScreen';
import { Header } from './chat/Header';
import { Sidebar } from './chat/Sidebar';
import { Banner, IconButton } from './common/controls';
import { FirstRun } from './models/FirstRun';
import { modelsOf, openSettings, useApp } from './state/app';
import { newChat, useChats } from './state/chats';

const SettingsDialog = lazy(() => import('./settings/SettingsDialog'));
const Console = lazy(() => import('./console/Console'));

export function App(): ReactNode {
  const { settingsTab, consoleOpen, toast, settings } = useApp();
  const needsSetup = useApp((state) => state.settingUp || (state.ollama !== undefined && modelsOf(state).length === 0));
  const isNewChat = useChats((state) => state.activeId === undefined);
  useEffect(
    () =>
      window.electron.on('menu', (command) => {
        if (command === 'new-chat') newChat();
        else if (command === 'settings') openSettings('General');
        else useApp.setState((state) => ({ consoleOpen: !state.consoleOpen }));
      }),
    [],
  );
  return (
    <div className="app">
      <Sidebar />
      <div className={`workspace dock-${settings.consoleDock}`}>
        <main>
          <Header />
          {needsSetup && isNewChat ? <FirstRun /> : <ChatScreen />}
        </main>
        <Suspense>{consoleOpen && <Console />}</Suspense>
      </div>
      <Suspense>{settingsTab && <SettingsDialog tab={settingsTab} />}</Suspense>
      {toast && (
        <div className="toast">
          <Banner>{toast}</Banner>
          <IconButton icon="times" label="Dismiss" onClick={() => useApp.setState({ toast: undefined })} />
        </div>
      )}
    </div>
  );
}
