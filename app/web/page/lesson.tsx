// A lesson's step, and the outline of the course.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Html, Slot } from "./controls";
import { send } from "./engine";
import type { Lesson, Outline, Question, Tally } from "./protocol";
import { answersAreKept } from "./storage";

const isDone = ({ tasks, done }: Tally) => tasks > 0 && done === tasks;

export function CourseOutline({ course, running }: { course: Outline[]; running?: Outline }) {
  return (
    <>
      {course.map((lesson, i) => (
        <button
          class="lesson-link"
          aria-current={lesson.place === running?.place}
          onClick={() => send("go", lesson.place)}
        >
          <span>
            {i + 1}. {lesson.title}
          </span>
          <span class={isDone(lesson) ? "right" : "muted"}>
            {isDone(lesson) ? "✓ done" : lesson.tasks > 0 && `${lesson.done} of ${lesson.tasks}`}
          </span>
        </button>
      ))}
    </>
  );
}

function Quiz({ question: { text, choices, first } }: { question: Question }) {
  const [tried, setTried] = useState(-1);
  const shown = tried >= 0 ? tried : first;
  const feedback = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void (tried >= 0 && feedback.current!.scrollIntoView({ block: "nearest" })), [tried]);
  const choose = (choice: number) => {
    send("choose", choice);
    setTried(choice);
  };
  // Buttons, since among radio buttons an arrow key would answer on its way.
  return (
    <section class="quiz" aria-label="Question">
      <Html html={text} />
      <p class="muted">Your first answer counts.</p>
      {choices.map((choice, i) => (
        <button
          class={i === shown && !choice.right ? "mistaken" : ""}
          aria-pressed={i === shown}
          onClick={() => choose(i)}
        >
          <Html html={choice.text} />
        </button>
      ))}
      <div ref={feedback} aria-live="polite">
        {choices[shown] && (
          <>
            <b class={choices[shown].right ? "right" : "wrong"}>
              {choices[shown].right ? "Right." : "Not quite. Try another answer."}
            </b>
            <Html html={choices[shown].feedback} />
            {first >= 0 && first !== shown && <p class="muted">Your first answer is the one that is kept.</p>}
          </>
        )}
      </div>
    </section>
  );
}

export function LessonPanel({
  lesson: { outline, step, place, text, action, goal, question },
}: {
  lesson: Lesson;
}) {
  return (
    <section class="lesson" aria-label="Lesson">
      <div class="lesson-head">
        <h2 aria-live="polite">
          {outline.title}{" "}
          <span class="muted">
            {step + 1} of {outline.steps.length}
          </span>
        </h2>
        <nav class="steps" aria-label="Steps">
          {outline.steps.map((other, i) => {
            const [mark, look, words] = other.mistaken
              ? ["✗", "wrong", ", answered wrongly"]
              : isDone(other)
                ? ["✓", "done", ", done"]
                : [i + 1, "", ""];
            return (
              <button
                class={look}
                aria-current={i === step && "step"}
                aria-label={`Step ${i + 1}${words}`}
                onClick={() => send("go", other.place)}
              >
                {mark}
              </button>
            );
          })}
        </nav>
      </div>
      <div class="lesson-body" key={place} tabIndex={0}>
        <Html class="text" html={text} />
        {action && <Html class="action" html={action} />}
        <div class="task">
          {goal && (
            <p class={goal.reached ? "goal reached" : "goal"} aria-live="polite">
              <b>Goal.</b> {goal.text}{" "}
              {goal.reached ? (
                <b class="right">✓&nbsp;Reached.</b>
              ) : (
                <span class="muted">Not yet. {goal.shortfall}</span>
              )}
            </p>
          )}
          <Slot name="step" />
        </div>
        {question && <Quiz question={question} />}
        {!answersAreKept && (
          <p class="error">
            This browser does not keep your answers. Save them from the Learn menu before you leave.
          </p>
        )}
      </div>
      <nav class="way" aria-label="Way through the course">
        <Slot name="way" />
      </nav>
    </section>
  );
}
