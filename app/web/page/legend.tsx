// The legend, below the picture and in a saved one.
import { useLayoutEffect, useRef } from "preact/hooks";
import { send } from "./engine";
import { type Context, font, paintFigure } from "./marks";
import type { LegendEntry, Palette } from "./protocol";

function Entry({ entry: { text, label, hidden, width, low, high, figures } }: { entry: LegendEntry }) {
  const content = (
    <>
      {low}
      <svg width={width} height={18} viewBox={`${-width / 2} -9 ${width} 18`} aria-hidden="true">
        {figures.map(({ path, fill, pen }) => (
          <path
            d={path}
            fill={fill}
            stroke={pen.colour}
            stroke-width={pen.width}
            stroke-dasharray={pen.dash.join(" ")}
          />
        ))}
      </svg>
      {high} <span>{text}</span>
    </>
  );
  return (
    <li>
      {label < 0 ? (
        content
      ) : (
        <button aria-pressed={!hidden} title="Hide or show this class" onClick={() => send("class", label)}>
          {content}
        </button>
      )}
    </li>
  );
}

export function Legend({ entries }: { entries: LegendEntry[] }) {
  const list = useRef<HTMLUListElement>(null);
  // It only grows, since a picture that changes its size can change its legend, and not under a hand that drags.
  useLayoutEffect(() => {
    const { scrollHeight, clientHeight, style } = list.current!;
    if (scrollHeight > clientHeight && !document.querySelector(":active"))
      style.minHeight = `${Math.min(scrollHeight, 98)}px`;
  });
  return (
    <ul ref={list} class="legend" aria-label="Legend" tabIndex={0}>
      {entries.map((entry) => (
        <Entry key={entry.text} entry={entry} />
      ))}
    </ul>
  );
}

/** From the origin down, in lines of this width. Gives the height that it took. */
export function paintLegend(context: Context, entries: LegendEntry[], room: number, palette: Palette) {
  let [x, y] = [10, 12];
  context.font = font();
  context.textAlign = "left";
  context.textBaseline = "middle";
  const write = (text: string) => {
    context.fillStyle = palette.ink;
    context.fillText(text, x, y, room - 20);
    x += context.measureText(text).width + 4;
  };
  for (const { text, hidden, width, low, high, figures } of entries) {
    if (hidden) continue;
    if (x > 10 && x + width + context.measureText(low + high + text).width + 16 > room) [x, y] = [10, y + 21];
    write(low);
    for (const figure of figures) paintFigure(context, figure, [x + width / 2, y]);
    x += width + 2;
    write(`${high} ${text}  `);
  }
  return y + 16;
}
