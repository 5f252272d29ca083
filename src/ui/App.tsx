import { lazy, Suspense, type ReactNode } from 'react';
import { t } from '../shared/i18n';
import { ChatScreen } from './chat/ChatScreen';
import { Header } from './chat/Header';
import { Sidebar } from './sidebar/Sidebar';
import { useApp } from './state/app';
import { useChats } from './state/chats';
import { useNotices } from './state/notices';
import { usePreview } from './state/preview';

const FirstRun = lazy(() => import('./models/FirstRun'));
const Console = lazy(() => import('./console/Console'));
const PreviewPane = lazy(() => import('./results/PreviewPane'));
const Toasts = lazy(() => import('./common/Toasts'));
const DIALOGS = {
  settings: lazy(() => import('./settings/SettingsDialog')),
  search: lazy(() => import('./sidebar/SearchDialog')),
  history: lazy(() => import('./history/HistoryDialog')),
  assistant: lazy(() => import('./assistant/AssistantDialog')),
  options: lazy(() => import('./options/OptionsDialog')),
};

/** Its live regions are always there, since a screen reader ignores one that appears along with its text. */
function Announcements(): ReactNode {
  const { toasts, spoken } = useNotices();
  return (
    <aside className="announcements" aria-label={t('common.notifications')} aria-live="polite">
      <Suspense>{toasts.length > 0 && <Toasts />}</Suspense>
      <div className="unseen" key={spoken.serial}>
        {spoken.text}
      </div>
    </aside>
  );
}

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
      <Announcements />
    </div>
  );
}
