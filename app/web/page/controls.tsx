// Shows the controls that the engine lists, and tells it which was used.
import type { ComponentChildren, CSSProperties } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isCurrent, send, state, use } from "./engine";
import type { Button, Control, Range, Score } from "./protocol";

/** Only for the engine's own HTML. */
export const Html = ({ html, ...rest }: { html: string; class?: string; style?: CSSProperties }) => (
  <div {...rest} dangerouslySetInnerHTML={{ __html: html }} />
);

export const Icon = ({ name }: { name: string }) => (
  <span class="icon" aria-hidden="true" dangerouslySetInnerHTML={{ __html: ICONS[name] }} />
);

export const controlsIn = (slot: string) => state.slots?.[slot] ?? [];

/** Whether there is a control with this key. */
export function pressShortcut(key: string) {
  const all = Object.values(state.slots ?? {}).flat();
  const control = all.find((each) => each && "key" in each && each.key.toLowerCase() === key.toLowerCase());
  if (control) use(control.id);
  return control !== undefined;
}

/** One that is switched off can still hold the focus, which would otherwise be lost with its last use. */
function PushButton({ control: { id, title, help, enabled, icon, key, on, dot } }: { control: Button }) {
  const tip = [icon && title, key.trim() && `(${key})`, help].filter(Boolean).join(" ");
  return (
    <button
      data-id={id}
      class={icon && "with-icon"}
      title={tip}
      aria-label={title}
      aria-disabled={!enabled}
      aria-pressed={on}
      onClick={() => use(id)}
    >
      {icon && <Icon name={icon} />}
      {dot && <span class="dot" style={{ background: dot }} />}
      <span class="words">{title}</span>
    </button>
  );
}

function Slider({ control: { id, title, help, position, last, shown, symbol, typed } }: { control: Range }) {
  const slider = useRef<HTMLInputElement>(null);
  const field = useRef<HTMLInputElement>(null);
  const isHeld = useRef(false);
  // The hand is ahead of the engine, and must not be pulled back.
  useLayoutEffect(() => {
    if (slider.current && !isHeld.current && isCurrent()) slider.current.valueAsNumber = position;
    if (field.current && !field.current.dataset.edited) field.current.value = shown;
  });
  const grab = () => {
    isHeld.current = true;
    if (typed) send("grab", id);
    const drag = new AbortController();
    const release = () => {
      isHeld.current = false;
      send("grab", "");
      drag.abort();
    };
    for (const ending of ["pointerup", "pointercancel"])
      addEventListener(ending, release, { signal: drag.signal });
  };
  const enter = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    delete input.dataset.edited;
    use(id, input.value);
  };
  return (
    <div class="slider" title={help}>
      <span>
        {title} <span class="muted">{symbol}</span>
      </span>
      {typed ? (
        <input
          ref={field}
          data-id={`${id} value`}
          aria-label={`${title} value`}
          onInput={({ currentTarget }) => (currentTarget.dataset.edited = "yes")}
          onChange={enter}
        />
      ) : (
        <span class="muted shown">{shown}</span>
      )}
      {last > 0 && (
        <input
          ref={slider}
          type="range"
          data-id={id}
          max={last}
          aria-label={title}
          aria-valuetext={shown || undefined}
          onPointerDown={grab}
          onInput={({ currentTarget }) => use(id, currentTarget.valueAsNumber)}
        />
      )}
    </div>
  );
}

function ScoreRow({ control }: { control: Score }) {
  // A figure that is being worked out again stays, greyed, so that the list does not flicker.
  const last = useRef(control);
  if (!control.awaited) last.current = control;
  return (
    <label class={control.awaited ? "score awaited" : "score"} title={control.help}>
      <input
        type="radio"
        name="method"
        data-id={control.id}
        checked={control.on}
        onChange={() => use(control.id)}
      />
      <span>{control.title}</span>
      <span class="bar">
        <span style={{ width: `${100 * last.current.share}%` }} />
      </span>
      <span class="shown">{last.current.shown}</span>
    </label>
  );
}

function AnyControl({ control }: { control: Control }) {
  const { id, title } = control;
  switch (control.kind) {
    case "heading":
      return <h2>{title}</h2>;
    case "note":
    case "error":
      return <p class={control.kind}>{title}</p>;
    case "range":
      return <Slider control={control} />;
    case "score":
      return <ScoreRow control={control} />;
    case "check":
      return (
        <label class="check" title={control.help}>
          <input
            type="checkbox"
            data-id={id}
            checked={control.on}
            disabled={!control.enabled}
            onChange={() => use(id)}
          />
          {title}
        </label>
      );
    case "choice":
      return (
        <label class="choice" title={control.help || title}>
          <span>{title}</span>
          <select
            data-id={id}
            aria-label={title}
            value={control.chosen}
            onChange={({ currentTarget }) => use(id, currentTarget.selectedIndex)}
          >
            {control.options.map((option, i) => (
              <option value={i}>{option}</option>
            ))}
          </select>
        </label>
      );
    default:
      return <PushButton control={control} />;
  }
}

export const Slot = ({ name }: { name: string }) => (
  <>
    {controlsIn(name).map((control) => (
      <AnyControl key={control.id} control={control} />
    ))}
  </>
);

/** A slot under a heading that folds it away. */
export function Section({ name, title, open = true }: { name: string; title: string; open?: boolean }) {
  const details = useRef<HTMLDetailsElement>(null);
  useLayoutEffect(() => void (details.current!.open = open), [open]);
  return (
    <details ref={details} class={`section ${name}`} hidden={controlsIn(name).length === 0}>
      <summary>{title}</summary>
      <Slot name={name} />
    </details>
  );
}

/** It is open for as long as it is rendered. */
export function Dialog({
  title,
  close,
  children,
}: {
  title: string;
  close: () => void;
  children: ComponentChildren;
}) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current!;
    element.showModal();
    return () => element.close();
  }, []);
  return (
    <dialog ref={dialog} aria-label={title} onCancel={close}>
      <h2>{title}</h2>
      {children}
    </dialog>
  );
}
