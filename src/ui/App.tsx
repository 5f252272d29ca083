import { lazy, Suspense, type ReactNode } from 'react';
import { ChatScreen } from './chat/ChatScreen';
import { Header } from './chat/Header';
import { Sidebar } from './sidebar/Sidebar';
import { Notices } from './common/Notices';
import { useApp } from './state/app';
import { useChats } from './state/chats';
import { usePreview } from './state/preview';

const FirstRun = lazy(() => import('./models/FirstRun'));
const Console = lazy(() => import('./console/Console'));
const PreviewPane = lazy(() => import('./results/PreviewPane'));
const DIALOGS = {
  settings: lazy(() => import('./settings/SettingsDialog')),
  search: lazy(() => import('./sidebar/SearchDialog')),
  history: lazy(() => import('./history/HistoryDialog')),
  assistant: lazy(() => import('./assistant/AssistantDialog')),
  options: lazy(() => import('./options/OptionsDialog')),
};

export function App(): ReactNode {
  const { dialog, consoleOpen, sidebarOpen, settingUp, settings, language } = useApp();
  const isNewChat = useChats((state) => state.open.id === undefined);
  const { place, serial } = usePreview();
  const Dialog = dialog && DIALOGS[dialog];
  return (
    <div className="app" key={language}>
      {sidebarOpen && <Sidebar />}
      <div className={`workspace dock-${settings.consoleDock}`}>
        <main>
          <Header />
          <Suspense>{settingUp && isNewChat ? <FirstRun /> : <ChatScreen />}</Suspense>
        </main>
        <Suspense>{consoleOpen && <Console />}</Suspense>
      </div>
      <Suspense>{place && <PreviewPane key={serial} place={place} />}</Suspense>
      <Suspense>{Dialog && <Dialog />}</Suspense>
      <Notices />
    </div>
  );
}
