"""Random fights under any ruleset, played only through the buttons and prompts that each seat is sent.

After every fight it checks that no prompt is stuck, that the hidden foe has not reached a player, and that undo gives
back the exact state; after every tenth, that the updates add up to a fresh snapshot. A plugin's error fails by itself.
"""

import copy
import random
from collections import Counter

from dropleaf import Refusal
from dropleaf.testing import PlayTable

HIDDEN_NAME = "Zqxlurker"
_FIGHT_TAB = "Fight"
_NEVER = {"character.delete", "combat.end", "combat.start"}
_OFTEN = {"combat.attack": 12, "combat.end_turn": 3, "combat.next": 3, "combat.run_foes": 3}
_MOST_PROMPTS = 100


def leave_only_combat(table, *also):
    """Switches off the subsystems that a fight does not need, whose sheets and panels take most of a test's time."""
    for manifest in list(table.engine.rules.manifests.values()):
        needless = manifest.layer == "subsystem" and manifest.id not in ("checks", "combat", "inventory", *also)
        if needless and manifest.id in table.engine.rules.manifests:
            table.gm.do("plugin.disable", plugin=manifest.id)


class Arena:
    """One table, with random switches and random gear, on which fights are played and undone."""

    needed = ()  # Further subsystems that `only_combat` leaves on.

    def __init__(self, ruleset, seed, *, only_combat):
        self.random = random.Random(seed)
        self.done = Counter()
        self.table = table = PlayTable(ruleset, seed=seed)
        self.gm = table.gm
        if only_combat:
            leave_only_combat(table, *self.needed)
        options = [m for m in table.engine.setup.installed.fitting(ruleset) if m.layer == "option"]
        self.switches = [m.id for m in options if set(m.requires) <= table.engine.rules.manifests.keys()]
        self.throw_switches(len(self.switches) // 4)
        self.players = [table.join("Ann"), table.join("Bo")]
        self.scene = self.gm.make("scene.create", name="Pit", columns=4, rows=3)
        self.gm.do("scene.show", scene=self.scene)
        samples = table.engine.rules.samples.values()
        heroes, foes = [s.id for s in samples if not s.foe], [s.id for s in samples if s.foe]
        for player in self.players:
            self._equip(table.sample(self.random.choice(heroes), owner=player, scene=self.scene))
        self._equip(table.sample(self.random.choice(foes), scene=self.scene))
        self.hidden = table.sample(self.random.choice(foes), scene=self.scene, hidden=True, name=HIDDEN_NAME)
        self._equip(self.hidden)

    def throw_switches(self, count):
        for switch in self.random.sample(self.switches, min(count, len(self.switches))):
            on = switch in self.table.engine.rules.manifests
            self._try(self.gm, "plugin.disable" if on else "plugin.enable", {"plugin": switch})

    def _equip(self, character):
        give = next((b for b in self._panel_buttons(self.gm) if b["command"] == "item.add"), None)
        wares = next(field for field in give["fields"] if field["name"] == "ware")["options"] if give else []
        groups = sorted({ware.get("group", "") for ware in wares})
        for group in self.random.sample(groups, min(3, len(groups))):
            ware = self.random.choice([ware["value"] for ware in wares if ware.get("group", "") == group])
            self._try(self.gm, "item.add", {"character": character, "ware": ware, "equipped": True})

    def play(self, fights, moves):
        for left in reversed(range(fights)):
            self.fight(moves, compare_views=left % 10 == 0)
            self.throw_switches(1 if left and left % 5 == 0 else 0)
        return self.done

    def fight(self, moves, *, compare_views=True):
        before = copy.deepcopy(self.table.engine.state.entities)
        earlier = self._history()[0]
        self.gm.do("combat.start")
        start = self._history()[0]
        for _ in range(moves):
            self._move()
        self._answer_everything()
        if self.gm.all("encounter"):
            self.gm.do("combat.end")
        self._answer_everything()
        self._check_secrecy()
        if compare_views:
            self._check_views(self.random.choice(self.table.seats))
        if self._chance(0.8):  # Far quicker than going back one action at a time.
            self.gm.do("table.undo", action=start, rewind=True)
        while self._history()[0] != earlier:
            self.gm.do("table.undo", rewind=True)
        assert self.table.engine.state.entities == before, "undo did not restore the state"
        self._check_secrecy()

    def _history(self):
        return [past["action"] for past in self.gm.do("table.history", limit=1)["actions"]]

    def _move(self):
        asked = [seat for seat in self.table.seats if seat.prompts]
        if asked and self.random.random() < 0.8:
            seat = self.random.choice(asked)
            prompt = self.random.choice(seat.prompts)
            args = {"prompt": prompt["id"], "values": self._fill(seat, prompt["fields"], nested=False)}
            self._try(seat, "prompt.answer", args | {"remember": prompt["can_remember"] and self._chance(0.2)})
            return
        for _ in range(10):  # Many buttons are refused just now, which costs little and is worth trying too.
            seat = self.random.choice([self.gm, *self.table.seats])
            command, args = self._token_move(seat) if self._chance(0.08) else self._press(seat)
            if self._try(seat, command, args):
                return

    def _token_move(self, seat):
        token = self.random.choice(seat.all("token") or [{"id": "none"}])
        place = {"x": self.random.randrange(4) + 0.5, "y": self.random.randrange(3) + 0.5}
        return "token.move", {"token": token["id"], **place}

    def _press(self, seat):
        buttons = self._panel_buttons(seat, _FIGHT_TAB)
        for character in seat.all("character"):
            buttons += character["actions"]
            if self._chance(0.15):
                sections = [section for key, section in character["sheet"].items() if key in ("health", "gear")]
                buttons += _controls([widget for section in sections for widget in section["widgets"]])
        buttons = [button for button in buttons if button["command"] not in _NEVER and not button.get("look_only")]
        if not buttons:
            return self._token_move(seat)
        button = self.random.choices(buttons, [_OFTEN.get(each["command"], 1) for each in buttons])[0]
        args = {**button["args"], **self._fill(seat, button["fields"], nested=True)}
        if button.get("preview") and self._chance(0.2):
            try:
                seat.preview(button["command"], **args)
            except Refusal as refusal:
                seat.received.append(refusal.to_json())
        return button["command"], args

    def _panel_buttons(self, seat, tab=None):
        sections = [section for panels in seat.all("panels") for section in panels["sections"].values()]
        return _controls([w for section in sections if tab in (None, section["tab"]) for w in section["widgets"]])

    def _fill(self, seat, fields, *, nested):
        values = {}
        for field in fields:
            *path, name = field["name"].split(".") if nested else [field["name"]]
            if (value := self._value(seat, field)) is not None:
                holder = values
                for step in path:
                    holder = holder.setdefault(step, {})
                holder[name] = value
        return values

    def _value(self, seat, field):
        if field["name"] == "override":
            return self._chance(0.5)
        if field["type"] == "toggle":
            return field["value"] != self._chance(0.1 if field["advanced"] else 0.4)
        if field["type"] == "spot":
            return {"scene": self.scene, "x": self.random.uniform(0, 4), "y": self.random.uniform(0, 3)}
        if field["type"] == "number" and self._chance(0.1):
            return self.random.randint(max(field["min"], -20), max(field["min"], min(field["max"], 20)))
        if field["type"] != "choice":
            return field.get("value")
        options = [option["value"] for option in field["options"]]
        if field.get("source") in ("characters", "targets", "owned"):
            options += [character["id"] for character in seat.all("character")]
        elif self._chance(0.5):
            options = options[:1]
        if field["multiple"]:
            return self.random.sample(options, min(len(options), self.random.choice((0, 0, 1, 2))))
        return self.random.choice(options) if options else None

    def _chance(self, of):
        return self.random.random() < of

    def _try(self, seat, command, args):
        try:
            seat.do(command, **args)
        except Refusal as refusal:
            seat.received.append(refusal.to_json())
            return False
        self.done[command] += 1
        return True

    def _answer_everything(self):
        """With its defaults, which must always be accepted."""
        for _ in range(_MOST_PROMPTS):
            if not self.gm.prompts:
                assert not [e for e in self.table.engine.state.entities.values() if e["kind"] == "prompt"]
                return
            self.gm.answer()
        raise AssertionError("the prompts never end")

    def _check_secrecy(self):
        for player in self.players:
            assert not player.has_received(HIDDEN_NAME), "the hidden foe's name reached a player"
            assert not player.has_received(self.hidden), "the hidden foe's id reached a player"
            player.received.clear()

    def _check_views(self, seat):
        fresh = self.table.snapshot(seat)
        assert seat.entities == fresh["entities"], "the updates do not add up to a fresh snapshot"
        assert seat.messages == {message["id"]: message for message in fresh["messages"]}


def _controls(widgets):
    """Every button, and every switch as a button that flips it."""
    found = []
    for widget in widgets:
        if widget["type"] == "rows":
            found += _controls([inner for row in widget["rows"] for inner in row["widgets"]])
        elif widget["type"] == "button":
            found.append(widget)
        elif widget["type"] == "toggle" and "edit" in widget:
            edit = widget["edit"]
            found.append({**edit, "args": {**edit["args"], "value": not widget["value"]}, "fields": []})
    return found


def play_random_fights(ruleset, seed, *, fights, moves=8, only_combat=False):
    """Returns how often each command went through, so that a test can tell that there really was fighting."""
    return Arena(ruleset, seed, only_combat=only_combat).play(fights, moves)
