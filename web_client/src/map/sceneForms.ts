/** The GM's forms for scenes and tokens. */
import type { Args } from "../session/api";
import { all, rules } from "../session/entities";
import { tokenOf, visitedScene } from "../session/view";
import { counted } from "../ui/format";
import { button, choice, number, options, text, toggle } from "../widgets/build";
import { openForm } from "../widgets/forms";
import type { Scene, Token } from "../wire";

const GRIDS = { square: "Squares", hex_pointy: "Hexes, point up", hex_flat: "Hexes, flat side up", none: "No grid" };
const UNITS = { ft: "Feet", yd: "Yards", m: "Metres" };

const sceneFields = (scene?: Scene) => [
  text("name", "Name", { value: scene?.name ?? `Scene ${all("scene").length + 1}` }),
  number("columns", "Columns", scene?.columns ?? 20, 1, 1000),
  number("rows", "Rows", scene?.rows ?? 14, 1, 1000),
  // Text, since a scale can have a fraction.
  text("scale", "One cell is", scene ? { value: String(scene.scale) } : { hint: "Empty is 5 ft, 2 yd or 1.5 m." }),
  choice("unit", "Unit", {
    value: scene?.unit ?? "",
    options: options(scene ? UNITS : { "": "The game's own", ...UNITS }),
  }),
  choice("grid", "Grid", { value: scene?.grid, options: options(GRIDS) }),
];

const withoutBlanks = (args: Args) => Object.fromEntries(Object.entries(args).filter(([, value]) => value !== ""));
const withScale = (args: Args) =>
  withoutBlanks({ ...args, scale: args.scale ? Number(String(args.scale).replace(",", ".")) || 0 : "" });

export function newScene(): void {
  openForm(button("New scene", "scene.create", { submit: "Make the scene", fields: sceneFields() }), undefined, {
    prepare: withScale,
    done: ({ id }) => {
      visitedScene.value = String(id);
    },
  });
}

export function editScene(scene: Scene): void {
  const form = button("Edit the scene", "scene.update", { submit: "Save", args: { scene: scene.id } });
  openForm({ ...form, fields: sceneFields(scene) }, undefined, { prepare: withScale });
}

export function sendPlayers(scene: Scene): void {
  const fields = [
    choice("seats", "Who goes", { multiple: true, source: "players", hint: "The others stay where they are." }),
  ];
  openForm(
    button(`Send players to ${scene.name}`, "scene.show", { submit: "Send", args: { scene: scene.id }, fields }),
  );
}

const ownerField = (value = "") =>
  choice("owner", "Played by", { value, options: options({ "": "The GM" }), source: "players" });
const hiddenField = () => toggle("hidden", "Hidden from players");

export function addToken(scene: Scene): void {
  const fields = [text("name", "Name"), ownerField(), hiddenField()];
  const form = button("Add a plain token", "token.create", { submit: "Add", args: { scene: scene.id }, fields });
  openForm(form, undefined, { prepare: withoutBlanks });
}

export function placeCharacter(scene: Scene): void {
  const away = all("character").filter(({ id }) => !tokenOf(id));
  const fields = [choice("character", "Character", { options: away.map((c) => ({ value: c.id, label: c.name })) })];
  openForm(button("Put a character on the map", "token.create", { submit: "Add", args: { scene: scene.id }, fields }));
}

export function addReadyMade(scene?: Scene): void {
  const samples = (rules.value?.samples ?? []).map(({ id, name, description, foe }) => ({
    value: id,
    label: name,
    hint: description,
    group: foe ? "Foes" : "For players",
  }));
  const fields = [
    choice("sample", "Character", { options: samples }),
    text("name", "Name", { hint: "Leave it empty to keep the ready-made name." }),
    ownerField(),
    hiddenField(),
  ];
  const args: Args = scene ? { scene: scene.id } : {};
  const form = button("Add a ready-made character", "character.sample", { submit: "Add", args, fields });
  openForm(form, undefined, { prepare: withoutBlanks, done: () => {} });
}

const sizes = (present: number) =>
  [...new Set([0.5, 1, 2, 3, 4, 6, 8, present])].map((size) => ({ value: String(size), label: counted(size, "cell") }));

export function editToken(token: Token): void {
  const fields = [
    text("name", "Name", { value: token.name }),
    ownerField(token.owner),
    choice("size", "Size", { value: String(token.size), options: sizes(token.size) }),
    { ...number("light_feet", "Carries a light", token.light_feet ?? 0, 0, 10_000), hint: "Its reach, in feet." },
  ];
  const form = button(`Edit ${token.name}`, "token.update", { submit: "Save", args: { token: token.id }, fields });
  openForm(form, undefined, { prepare: (args) => ({ ...args, size: Number(args.size) }) });
}
