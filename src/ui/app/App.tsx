import { useRoute } from '../../state/route';
import { useRunner } from '../../state/runner';
import { Lab } from '../lab/Lab';
import { Boundary } from '../shared/Boundary';
import { lazyPart } from '../shared/lazyPart';
import { BadLink } from './BadLink';
import { TopBar } from './TopBar';
import './app.css';

const Lessons = lazyPart(async () => (await import('../lessons/Lessons')).Lessons);
const DevicePage = lazyPart(async () => (await import('../device/DevicePage')).DevicePage);

function Page() {
  const route = useRoute((store) => store.route);
  switch (route.page) {
    case 'lab':
      return <Lab />;
    case 'lessons':
      return <Lessons lessonId={route.lessonId} stepId={route.stepId} />;
    case 'device':
      return <DevicePage />;
    case 'bad-link':
      return <BadLink message={route.message} fragment={route.fragment} />;
  }
}

export function App() {
  const state = useRunner((runner) => runner.state);
  const route = useRoute((store) => store.route);
  return (
    <>
      <TopBar />
      <main data-run-state={state}>
        <Boundary name="This page" resetOn={route}>
          <Page />
        </Boundary>
      </main>
    </>
  );
}
