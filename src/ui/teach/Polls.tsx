import type { Poll } from '../../lessons/class';
import { Rich } from '../lessons/Prose';

export function Polls({ polls }: { polls: Poll[] }) {
  return (
    <section className="stack" aria-label="Predictions">
      <h2>How the class predicted</h2>
      <div className="polls">
        {polls.map(({ key, lesson, asked, byOwnRun, total, answers }) => (
          <section key={key} className="card poll" data-poll={key}>
            <p className="soft small">{lesson}</p>
            <h3>
              <Rich text={asked} />
            </h3>
            {answers.map(({ label, chosen, right }, i) => (
              <div key={i}>
                <p className="row">
                  <span className="poll-answer">{label}</span>
                  <b>
                    {chosen} of {total}
                  </b>
                </p>
                <div className="bar" style={{ width: `${(100 * chosen) / total}%` }} />
                {right > 0 && (
                  <p className="soft small">
                    ✓ {byOwnRun ? `It came true for ${right} of them` : 'Right'}
                  </p>
                )}
              </div>
            ))}
          </section>
        ))}
      </div>
    </section>
  );
}
