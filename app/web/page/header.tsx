// The menus, and the dialogs that they open.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Dialog, Icon, Slot } from "./controls";
import { listen, send, state } from "./engine";
import { download, open } from "./files";
import { CourseOutline } from "./lesson";
import { pictureAsPng } from "./picture";
import { recall, remember } from "./storage";

function Menu({ title, children }: { title: string; children: ComponentChildren }) {
  const id = `menu-${title}`;
  const list = useRef<HTMLDivElement>(null);
  const place = ({ currentTarget }: { currentTarget: HTMLElement }) =>
    list.current!.style.setProperty("--left", `${currentTarget.offsetLeft}px`);
  return (
    <>
      <button popovertarget={id} onClick={place}>
        {title}
      </button>
      <div
        ref={list}
        id={id}
        class="menu"
        popover="auto"
        onClick={({ target }) => (target as Element).closest("button") && list.current!.hidePopover()}
      >
        {children}
      </div>
    </>
  );
}

function HandIn({ close }: { close: () => void }) {
  const name = useRef<HTMLInputElement>(null);
  const save = (event: Event) => {
    event.preventDefault();
    remember("student", name.current!.value);
    send("hand in", name.current!.value);
    close();
  };
  return (
    <Dialog title="Save My Answers" close={close}>
      <form onSubmit={save}>
        <label>
          Your name, for the teacher{" "}
          <input ref={name} required defaultValue={recall("student")} autocomplete="name" />
        </label>
        <button type="submit">Save</button>
        <button type="button" onClick={close}>
          Cancel
        </button>
      </form>
    </Dialog>
  );
}

function Forget({ close }: { close: () => void }) {
  const forget = () => {
    send("forget", null);
    remember("student", "");
    close();
  };
  return (
    <Dialog title="Forget My Answers" close={close}>
      <p>This browser will forget every goal that you reached and every question that you answered.</p>
      <button onClick={close}>Cancel</button>
      <button onClick={forget}>Forget Them</button>
    </Dialog>
  );
}

const About = ({ close }: { close: () => void }) => (
  <Dialog title="About This Page" close={close}>
    <p>
      PLML Explorer shows how a nearest-neighbour classifier can learn what “near” means, with Parametric
      Local Metric Learning (Wang, Woznica and Kalousis, 2012). All training happens in this page, and nothing
      that you open leaves it. Drop or paste a table to try your own.
    </p>
    <pre tabIndex={0}>{(document.getElementById("licences") as HTMLTemplateElement).content.textContent}</pre>
    <button onClick={close}>Close</button>
  </Dialog>
);

function Finished({ close }: { close: () => void }) {
  const [isSaving, setSaving] = useState(false);
  const started = (state.course ?? []).some(({ done }) => done > 0);
  const unfinished = (state.course ?? []).filter(({ done, tasks }) => started && done < tasks);
  if (isSaving) return <HandIn close={close} />;
  return (
    <Dialog title="You Have Reached the End" close={close}>
      {unfinished.length > 0 && (
        <p>
          Goals or questions are still open in: {unfinished.map(({ title }) => title).join("; ")}. The Learn
          menu leads back to them.
        </p>
      )}
      <p>
        From here on, the page is a playground with every setting. The Examples menu has more data, and you
        can drop a table of your own on it.
      </p>
      {state.answered && <button onClick={() => setSaving(true)}>Save My Answers…</button>}
      <button onClick={close}>Play On</button>
    </Dialog>
  );
}

const dialogs = { HandIn, Forget, About, Finished };

export function Header({ dark, setDark }: { dark: boolean; setDark: (dark: boolean) => void }) {
  const [dialog, setDialog] = useState<keyof typeof dialogs>();
  const chooser = useRef<HTMLInputElement>(null);
  const { course = [], lesson, title } = state;
  const [done, tasks] = (["done", "tasks"] as const).map((count) =>
    course.reduce((sum, each) => sum + each[count], 0),
  );
  const hasAnswers = state.answered;
  useLayoutEffect(() => listen(({ finished }) => finished && setDialog("Finished")), []);
  const savePicture = async () => {
    const png = await pictureAsPng();
    if (png) download(`${title}.png`, png);
  };
  const openChosen = async (input: HTMLInputElement) => {
    await open(input.files ?? []);
    input.value = "";
  };
  const Shown = dialog && dialogs[dialog];
  return (
    <header>
      <h1>
        <Icon name="plml-explorer" />
        <span>PLML Explorer</span>
      </h1>
      <Menu title="File">
        <button
          title="A table, a project, a lesson or your answers. You can also drop or paste one."
          onClick={() => chooser.current!.click()}
        >
          Open…
        </button>
        <Slot name="File" />
        <button onClick={() => void savePicture()}>Save the Picture</button>
        <button onClick={() => setDialog("About")}>About and Licences</button>
      </Menu>
      <Menu title="Examples">
        <Slot name="Examples" />
      </Menu>
      <Menu title="Edit">
        <Slot name="Edit" />
      </Menu>
      <Menu title="View">
        <Slot name="View" />
        <button aria-pressed={dark} onClick={() => setDark(!dark)}>
          Dark Theme
        </button>
      </Menu>
      <Menu title="Learn">
        <h2>The course</h2>
        <CourseOutline course={course} running={lesson?.outline} />
        <hr />
        <button disabled={!hasAnswers} onClick={() => setDialog("HandIn")}>
          Save My Answers…
        </button>
        <button onClick={() => chooser.current!.click()}>Go On from Saved Answers…</button>
        <button disabled={!hasAnswers} onClick={() => setDialog("Forget")}>
          Forget My Answers…
        </button>
        <hr />
        <Slot name="Learn" />
      </Menu>
      {lesson?.place.startsWith("/") || (
        <button
          class="progress"
          popovertarget="menu-Learn"
          onClick={() => document.getElementById("menu-Learn")!.style.setProperty("--left", "100vw")}
        >
          {lesson || done > 0 ? (
            <>
              Course: {done} of {tasks} tasks <progress value={done} max={tasks} aria-hidden="true" />
            </>
          ) : (
            "New to this? Take the course"
          )}
        </button>
      )}
      <input
        ref={chooser}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => void openChosen(currentTarget)}
      />
      {Shown && <Shown close={() => setDialog(undefined)} />}
    </header>
  );
}
