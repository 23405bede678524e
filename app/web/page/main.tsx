// Lays the page out, and starts the engine.
import { options, render } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { controlsIn, Dialog, Html, pressShortcut, Section, Slot } from "./controls";
import { listen, send, state, use } from "./engine";
import { followFiles } from "./files";
import { Header } from "./header";
import { Legend } from "./legend";
import { LessonPanel } from "./lesson";
import { Picture } from "./picture";
import { recall, remember, resume } from "./storage";

function useDarkTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const wanted = () => (recall("theme") ? recall("theme") === "dark" : system.matches);
  const [dark, setDark] = useState(wanted);
  useLayoutEffect(() => system.addEventListener("change", () => setDark(wanted())), []);
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  const choose = (chosen: boolean) => {
    remember("theme", chosen === system.matches ? "" : chosen ? "dark" : "light");
    setDark(chosen);
  };
  return [dark, choose] as const;
}

function Inspector() {
  const texts = [...(state.probe ?? []), ...(state.selection ?? [])].filter(Boolean);
  const followLink = (event: MouseEvent) => {
    const row = (event.target as Element).closest("a")?.getAttribute("href");
    if (!row) return;
    event.preventDefault();
    // The link is about to go, and the focus must not go with it.
    (event.currentTarget as HTMLElement).focus();
    send("select", Number(row));
  };
  return (
    <section class="inspector" aria-label="Inspector" tabIndex={-1} onClick={followLink}>
      <h2>Inspector</h2>
      {texts.map((html) => (
        <Html html={html} />
      ))}
      {texts.length === 0 && (
        <p class="note">
          Click a point to see why it gets its class, or take the probe to ask about any place.
        </p>
      )}
    </section>
  );
}

function Formula() {
  const { formula } = state;
  if (!formula) return null;
  return (
    <div class="formula">
      {formula.parts.map(({ html, meaning }) => (
        <div>
          <Html html={html} />
          <small>{meaning}</small>
        </div>
      ))}
      <Html class="remark" html={formula.remark} />
    </div>
  );
}

function Stage({ dark }: { dark: boolean }) {
  const warnings = controlsIn("warnings");
  return (
    <section class="stage" aria-label="Picture">
      <div class="notice" role="alert">
        <Slot name="notice" />
      </div>
      <div class="view">
        <div class="toolbar">
          <div class="tools">
            <Slot name="tools" />
          </div>
          <div class="options">
            <Slot name="options" />
          </div>
          <div class="history">
            <Slot name="history" />
          </div>
        </div>
        <Picture dark={dark} />
      </div>
      <Legend key={state.title} entries={state.legend ?? []} />
      <div class="shape">
        <Slot name="shape" />
      </div>
      <div class="timeline">
        <Slot name="timeline" />
      </div>
      <Formula />
      <div class="status">
        <Slot name="status" />
        {warnings.length > 0 && (
          <details class="warnings">
            <summary>{warnings.length > 1 ? `${warnings.length} warnings` : "1 warning"}</summary>
            <div>
              <Slot name="warnings" />
            </div>
          </details>
        )}
      </div>
    </section>
  );
}

const Settings = () => (
  <section class="settings" aria-label="Settings">
    <Section name="data" title="Data" />
    <Section name="anchors" title="1  Anchors" />
    <Section name="weights" title="2  Weights" />
    <Section name="metrics" title="3  Metrics" />
    <Section name="vote" title="4  Vote" />
    <Section name="advanced" title="Advanced" open={false} />
  </section>
);

function App({ isLesson }: { isLesson: boolean }) {
  const [dark, setDark] = useDarkTheme();
  const [, setChanges] = useState({});
  useLayoutEffect(() => listen(setChanges), []);
  const { lesson } = state;
  const inLesson = lesson === undefined ? isLesson : lesson !== null;
  const hasSettings = controlsIn("data").length > 0;
  return (
    <>
      <Header dark={dark} setDark={setDark} />
      <main class={inLesson ? "in-lesson" : ""}>
        {lesson ? <LessonPanel lesson={lesson} /> : <Settings />}
        <Stage dark={dark} />
        <section class="results" aria-label="Results">
          <div class="scores">
            <Slot name="scores" />
          </div>
          <Inspector />
          <Section name="layers" title="Layers" open={!inLesson} />
          {lesson && hasSettings && <Settings />}
        </section>
      </main>
      {controlsIn("ask").length > 0 && (
        <Dialog title="Unsaved Changes" close={() => use("stay")}>
          <Slot name="ask" />
        </Dialog>
      )}
    </>
  );
}

const start = JSON.parse(document.getElementById("start")?.textContent || "{}") as {
  course?: boolean;
  project?: string;
  /** The name by which a notebook knows this page. */
  host?: string;
};
// Changes come faster than a screen can show them.
options.debounceRendering = requestAnimationFrame;
resume(start);
followFiles();
addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof HTMLInputElement && event.target.type === "text";
  const key = event.shiftKey && event.key.toLowerCase() === "z" ? "y" : event.key;
  if ((event.ctrlKey || event.metaKey) && !isTyping && pressShortcut(`Ctrl+${key}`)) event.preventDefault();
});
listen(({ choices }) => choices && parent.postMessage({ page: start.host, choices }, "*"));
listen(({ lesson }) => {
  if (lesson === undefined) return;
  const title = lesson ? `${lesson.outline.title}, step ${lesson.step + 1} – PLML Explorer` : "PLML Explorer";
  if (document.title !== title) scrollTo(0, 0);
  document.title = title;
});
render(
  <App isLesson={!start.project} />,
  document.body.appendChild(Object.assign(document.createElement("div"), { id: "page" })),
);
