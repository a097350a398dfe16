import { useId, useState } from "preact/hooks";
import { ask } from "../session/connection";
import { isGm, rules, table } from "../session/entities";
import { act } from "../session/outbox";
import { openSimulator } from "../simulator/opening";
import { classes, grouped, matches } from "../ui/format";
import { ButtonView } from "../widgets/ButtonView";
import { button, text } from "../widgets/build";
import { LONG_LIST } from "../widgets/ChoiceInput";
import { openForm } from "../widgets/forms";
import { SectionView, Widgets } from "../widgets/Widgets";
import type { Preview, Section, Switch } from "../wire";

/** The GM's switchboard. Players are sent only the rules that are on. */
export function Rules({ sections }: { sections: Section[] }) {
  const [search, setSearch] = useState("");
  if (!rules.value) return null;
  const { title, plugins, problems, presets } = rules.value;
  const switches = Object.values(plugins).sort((a, b) => a.order - b.order);
  const found = switches.filter(({ title, description, group }) => matches(search, title, description, group));
  const rename = button("Rename the table", "table.rename", {
    submit: "Rename",
    fields: [text("name", "Name", { value: table.value?.name })],
  });
  return (
    <div class="scrolls">
      <section class="section stack" aria-label="The game">
        <h2>{title}</h2>
        <p class="hint">
          {isGm.value
            ? "Switches are for this table only. If one would change a sheet, you see how first."
            : "These rules are on."}
        </p>
        <Widgets widgets={presets} />
        {isGm.value && (
          <div class="buttons">
            <button type="button" onClick={openSimulator}>
              Simulate a fight
            </button>
          </div>
        )}
        {problems.map(({ plugin, reason }) => (
          <p key={plugin + reason} class="note bad">
            <b>{plugin}</b> is not running: {reason}
          </p>
        ))}
        {(switches.length > LONG_LIST || search) && (
          <input
            type="search"
            aria-label="Search rules"
            placeholder="Search rules"
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
        )}
      </section>
      {!search && sections.map((section) => <SectionView key={section.id} section={section} />)}
      {grouped(found, (rule) => rule.group).map(([group, members]) => (
        <section key={group} class="section" aria-label={`${group} rules`}>
          <h3>{group}</h3>
          <ul class="rows">
            {members.map((rule) => (
              <Rule key={rule.id} rule={rule} />
            ))}
          </ul>
        </section>
      ))}
      {isGm.value && (
        <div class="section">
          <ButtonView button={rename} />
        </div>
      )}
    </div>
  );
}

function Rule({ rule }: { rule: Switch }) {
  const id = useId();
  const [asked, setAsked] = useState<boolean>();
  const flip = async (on: boolean) => {
    setAsked(on);
    const [command, args] = [on ? "plugin.enable" : "plugin.disable", { plugin: rule.id }];
    const [submit, opener] = [`Switch ${on ? "on" : "off"}`, document.getElementById(id)];
    const effects = await ask<Preview>("preview", { type: command, args });
    // The GM is stopped only if there is something to see.
    if (effects.ok && effects.result.widgets.length > 0) {
      openForm(button(`${submit}: ${rule.title}`, command, { args, submit, preview: true }), undefined, { opener });
    } else {
      await act(command, args, `Switch ${rule.title}`);
    }
    setAsked(undefined);
  };
  const on = asked ?? rule.on;
  return (
    <li class={classes("row rule", rule.needs.length > 0 && "dormant")}>
      <div class="about">
        <label class="title" for={id}>
          {rule.title}
        </label>
        <small id={`${id}-about`}>{rule.description}</small>
        {rule.needs.length > 0 && (
          <small class="warning">
            {rule.on ? "Dormant until these are on" : "Needs"}: {rule.needs.join(", ")}
          </small>
        )}
        {rule.clashes.length > 0 && <small class="warning">Cannot be on with: {rule.clashes.join(", ")}</small>}
        {rule.settings && rule.on && <ButtonView button={rule.settings} />}
      </div>
      {isGm.value && (
        <input
          id={id}
          type="checkbox"
          role="switch"
          aria-checked={on}
          aria-busy={asked !== undefined}
          aria-describedby={`${id}-about`}
          checked={on}
          onChange={() => flip(!on)}
        />
      )}
    </li>
  );
}
