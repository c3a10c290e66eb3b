import { useRoute } from '../../state/route';
import { useRunner } from '../../state/runner';
import { Lab } from '../lab/Lab';
import { BadLink } from './BadLink';
import { TopBar } from './TopBar';
import './app.css';

function Page() {
  const route = useRoute((store) => store.route);
  switch (route.page) {
    case 'lab':
      return <Lab />;
    case 'bad-link':
      return <BadLink message={route.message} fragment={route.fragment} />;
  }
}

export function App() {
  const state = useRunner((runner) => runner.state);
  return (
    <>
      <TopBar />
      <main data-run-state={state}>
        <Page />
      </main>
    </>
  );
}
