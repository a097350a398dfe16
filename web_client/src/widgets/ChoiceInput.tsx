import { useContext, useId, useState } from "preact/hooks";
import { classes, grouped, matches } from "../ui/format";
import type { Choice, Option } from "../wire";
import { BreakdownView, totalOf } from "./Breakdown";
import { Subject, Unticked } from "./context";
import { optionsOf } from "./options";

/** More than this many options get a search box. */
export const LONG_LIST = 12;
/** Names with nothing to read beside them still fit a drop-down up to this many. */
const PLAIN_NAMES = 40;
/** A hint this short, with its label, shares the label's line. */
const SHORT_LINE = 36;

interface Props {
  field: Choice;
  value: string | string[] | undefined;
  onChange: (value: string | string[]) => void;
  /** In a row there is room only for a drop-down. */
  compact?: boolean;
}

export function ChoiceInput(props: Props) {
  const { field, value, compact } = props;
  const options = optionsOf(field, useContext(Subject));
  const unticked = useContext(Unticked);
  const breakdown = options.find((option) => option.value === value)?.breakdown;
  const most = options.some((option) => option.hint || option.breakdown) ? LONG_LIST : PLAIN_NAMES;
  const isList = field.multiple || (options.length > most && !compact);
  return (
    <>
      {isList ? <List {...props} options={options} /> : <DropDown {...props} options={options} />}
      {breakdown && !compact && (
        <BreakdownView breakdown={breakdown} unticking={field.untick ? unticked?.(field.untick) : undefined} />
      )}
    </>
  );
}

function DropDown({ field, value, options, onChange }: Props & { options: Option[] }) {
  const id = useId();
  const chosen = options.find((option) => option.value === value);
  const hint = [chosen?.hint, field.hint].filter(Boolean).join(" · ");
  const entries = (group: Option[]) =>
    group.map(({ value, label, closed, breakdown }) => (
      <option key={value} value={value} disabled={!!closed}>
        {label + (breakdown ? `, ${totalOf(breakdown)}` : "") + (closed ? ` (${closed})` : "")}
      </option>
    ));
  return (
    <>
      <label for={id}>{field.label}</label>
      <select
        id={id}
        aria-describedby={`${id}-hint`}
        value={String(value ?? "")}
        onChange={(event) => onChange(event.currentTarget.value)}
      >
        {!chosen && (
          <option value={String(value ?? "")} disabled>
            {options.length ? "Choose…" : "Nothing to choose from"}
          </option>
        )}
        {grouped(options, (option) => option.group ?? "").map(([name, group]) =>
          name ? (
            <optgroup key={name} label={name}>
              {entries(group)}
            </optgroup>
          ) : (
            entries(group)
          ),
        )}
      </select>
      {hint && (
        <small id={`${id}-hint`} class={classes(hint.length + field.label.length <= SHORT_LINE && "beside")}>
          {hint}
        </small>
      )}
    </>
  );
}

function List({ field, value, options, onChange }: Props & { options: Option[] }) {
  const id = useId();
  const [search, setSearch] = useState("");
  const chosen = [value ?? []].flat();
  const long = options.length > LONG_LIST;
  const found = search ? options.filter(({ label, hint, group }) => matches(search, label, hint, group)) : options;
  const pick = (picked: string) => {
    if (!field.multiple) onChange(picked);
    else onChange(chosen.includes(picked) ? chosen.filter((other) => other !== picked) : [...chosen, picked]);
  };
  const pickFirst = (event: KeyboardEvent) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    const first = found.find((option) => !option.closed);
    if (first && search) pick(first.value);
  };
  const summary = options.filter((option) => chosen.includes(option.value)).map((option) => option.label);
  return (
    <fieldset class="picker" aria-labelledby={id}>
      <legend>
        <span id={id}>{field.label}</span>
        {long && <b>{summary.join(", ")}</b>}
      </legend>
      {field.hint && <small>{field.hint}</small>}
      {long && (
        <input
          type="search"
          aria-label={`Search ${field.label}`}
          placeholder={`Search ${options.length} options`}
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
          onKeyDown={pickFirst}
        />
      )}
      <div class="options">
        {grouped(found, (option) => option.group ?? "").map(([name, group]) => (
          <div key={name}>
            {name && <h4>{name}</h4>}
            {group.map((option) => (
              <label key={option.value} class={classes("option", option.closed && "closed")}>
                <input
                  type={field.multiple ? "checkbox" : "radio"}
                  name={id}
                  checked={chosen.includes(option.value)}
                  disabled={!!option.closed && !chosen.includes(option.value)}
                  onChange={() => pick(option.value)}
                />
                <span>
                  {option.label}
                  {option.hint && <small> {option.hint}</small>}
                  {option.closed && <small class="warning"> {option.closed}</small>}
                </span>
                {option.breakdown && <b>{totalOf(option.breakdown)}</b>}
              </label>
            ))}
          </div>
        ))}
        {found.length === 0 && <p class="empty">{search ? "Nothing matches." : "Nothing to choose from."}</p>}
      </div>
    </fieldset>
  );
}
