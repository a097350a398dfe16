/** Draws what plugins describe. */
import { useContext } from "preact/hooks";
import { find } from "../session/entities";
import { selectCharacter } from "../session/view";
import { classes } from "../ui/format";
import type { Row, Rows, Section, Widget } from "../wire";
import { ButtonView } from "./ButtonView";
import { OnPaper, Subject } from "./context";
import { FigureView } from "./FigureView";
import { MeterView, SheetInput } from "./SheetInput";
import { ChartView, GridView } from "./tables";

/** Neighbours of these types share a line or a grid. */
const RUNS: Partial<Record<Widget["type"], string>> = { button: "buttons", tag: "buttons", figure: "figures" };

/** Keys that hold while other widgets come and go, so that an input keeps its focus and its cursor. */
function keyed(widgets: Widget[]): { key: string; widget: Widget }[] {
  const counts = new Map<string, number>();
  return widgets.map((widget) => {
    const name = widget.type + JSON.stringify(("edit" in widget && widget.edit) || ("label" in widget && widget.label));
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return { key: name + counts.get(name), widget };
  });
}

export function Widgets({ widgets }: { widgets: Widget[] }) {
  const runs: { style?: string; members: ReturnType<typeof keyed> }[] = [];
  for (const member of keyed(widgets)) {
    const [style, last] = [RUNS[member.widget.type], runs.at(-1)];
    if (style && last?.style === style) last.members.push(member);
    else runs.push({ style, members: [member] });
  }
  let count = 0;
  return widgets.length === 0 ? null : (
    <div class="widgets">
      {runs.flatMap(({ style, members }) => {
        const drawn = members.map(({ key, widget }) => <WidgetView key={key} widget={widget} />);
        return style ? (
          <div key={style + count++} class={style}>
            {drawn}
          </div>
        ) : (
          drawn
        );
      })}
    </div>
  );
}

/** Side by side, as in a row. */
export function Inline({ widgets }: { widgets: Widget[] }) {
  return (
    <>
      {keyed(widgets).map(({ key, widget }) => (
        <WidgetView key={key} widget={widget} compact />
      ))}
    </>
  );
}

function WidgetView({ widget, compact }: { widget: Widget; compact?: boolean }) {
  switch (widget.type) {
    case "button":
      return <ButtonView button={widget} />;
    case "figure":
      return <FigureView figure={widget} />;
    case "meter":
      return <MeterView meter={widget} />;
    case "note":
      return <p class={`note ${widget.tone}`}>{widget.text}</p>;
    case "tag":
      return (
        <span class={`tag ${widget.tone}`} title={widget.hint}>
          {widget.text}
        </span>
      );
    case "rows":
      return <RowsView rows={widget} />;
    case "grid":
      return <GridView grid={widget} />;
    case "chart":
      return <ChartView chart={widget} />;
    default:
      return <SheetInput field={widget} compact={compact} />;
  }
}

function RowsView({ rows: { rows, empty } }: { rows: Rows }) {
  if (rows.length === 0) return empty ? <p class="empty">{empty}</p> : null;
  return (
    <ul class="rows">
      {rows.map((row) => (
        <RowView key={row.id} row={row} />
      ))}
    </ul>
  );
}

function RowView({ row }: { row: Row }) {
  const subject = useContext(Subject);
  const character = row.character && find("character", row.character);
  return (
    <li class={classes("row", row.active && "active")} aria-current={row.active || undefined}>
      <div class="about">
        {character ? (
          <button type="button" class="link title" onClick={() => selectCharacter(character.id)}>
            {row.title}
          </button>
        ) : (
          <span class="title">{row.title}</span>
        )}
        {row.detail && <small>{row.detail}</small>}
      </div>
      <Subject.Provider value={row.character ?? subject}>
        <div class="controls">
          <Inline widgets={row.widgets} />
        </div>
      </Subject.Provider>
    </li>
  );
}

export const inOrder = (sections: Record<string, Section> = {}) =>
  Object.values(sections).sort((a, b) => a.order - b.order || a.tab.localeCompare(b.tab));

/** Buttons, and the folded inputs that set by hand what other sections show. */
const isOnlyTools = ({ widgets, folded }: Section) =>
  widgets.every((widget) => widget.type === "button" || (folded && widget.type !== "text" && "edit" in widget));

export function SectionView({ section }: { section: Section }) {
  const onPaper = useContext(OnPaper);
  const heading = <h3>{section.title}</h3>;
  const body = <Widgets widgets={section.widgets} />;
  if (onPaper && isOnlyTools(section)) return null;
  return (
    <section class="section" aria-label={section.title}>
      {section.folded && !onPaper ? (
        <details>
          <summary>{heading}</summary>
          {body}
        </details>
      ) : (
        <>
          {heading}
          {body}
        </>
      )}
    </section>
  );
}
