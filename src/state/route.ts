import { create } from 'zustand';
import { messageOf } from '../model/input-error';
import { parseLink, type Link } from '../model/link';
import { connect } from './device';
import { drawn, holdMeasuringFor } from './drawing';
import { loadHistory } from './history';
import { openDefault, openSetup } from './lab';
import { measureQueueDepth, useQueueRun } from './queue-depth';
import { reset } from './runner';

type Route = Link | { page: 'bad-link'; message: string; fragment: string };

function readRoute(): Route {
  try {
    return parseLink(location.hash);
  } catch (error) {
    return { page: 'bad-link', message: messageOf(error), fragment: location.hash };
  }
}

interface RouteState {
  route: Route;
  /** The last time budget that a lesson link gave. It holds for the rest of the visit. */
  lessonBudgetMs: number | null;
}

export const useRoute = create<RouteState>(() => ({ route: readRoute(), lessonBudgetMs: null }));

function follow(): void {
  const route = readRoute();
  const fromElsewhere = useRoute.getState().route.page !== route.page;
  useRoute.setState({ route });
  scrollTo(0, 0);
  if (route.page === 'bad-link') reset('failed');
  else if (route.page === 'lessons') {
    if (route.budgetMs) useRoute.setState({ lessonBudgetMs: route.budgetMs });
    reset();
  } else if (route.page === 'device') {
    if (useQueueRun.getState().run) reset('done');
    else measureQueueDepth();
  } else if (route.bare) openDefault();
  else openSetup(route.setup, fromElsewhere);
}

/** Opens the page that the address names, now and whenever the address changes. */
export function followAddress(): void {
  addEventListener('hashchange', follow);
  follow();
  // Connecting early lets the controls know the device's limits. A failure shows again on Run.
  connect().catch(() => {});
  void drawn().then(() => holdMeasuringFor(loadHistory()));
}
