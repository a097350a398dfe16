from tests.rules.norns.conftest import Game, widgets_in


class Workshop(Game):
    def pick(self, seat, opener, title, *faces, on=None, **values):
        """Opens a searchable list, and sends one row's form as a browser would."""
        opener = self.button(seat, opener, on)
        listed = widgets_in(seat.preview(opener["command"], **opener["args"]), "button")
        button = next(each for each in listed if each["title"] == title)
        args = dict(button["args"])
        for field in button["fields"]:
            first = [] if field.get("multiple") else next((each["value"] for each in field.get("options", ())), None)
            *group, name = field["name"].split(".")
            (args.setdefault(group[0], {}) if group else args)[name] = values.pop(name, field.get("value", first))
        assert not values
        self.table.script(*faces)
        return seat.do(button["command"], **args)

    def add(self, power, *faces, to="Fang", seat=None, on=None, **values):
        self.pick(seat or self.ada, f"Add a power: {to}", f"Add {power}", *faces, on=on, **values)

    def give(self, power, *faces, name="Fang", on=None, strength=10, **values):
        """From the GM, and already bound."""
        if not self.button(self.gm, f"Add a power: {name}", on):
            self.press(self.gm, "Give a shape", on=on, name=name, power=strength, bound=True)
        self.add(power, *faces, to=name, seat=self.gm, on=on, **values)

    def rows(self, name="Fang", on=None):
        sections = self.gm.entities[on or self.hero]["sheet"].values()
        found = [each for each in sections if each["title"] == name]
        return {row["title"]: row.get("detail") for rows in widgets_in(found, "rows") for row in rows["rows"]}

    def reply(self, *faces, **values):
        self.table.script(*faces)
        self.ada.answer(**values)

    def skip(self, seconds, *faces):
        self.table.script(*faces)
        self.gm.do("clock.advance", seconds=seconds)

    def weapon(self, name):
        weapons = next(field for field in self.button(self.ada, "Attack")["fields"] if field["name"] == "weapon")
        return next(each["value"] for each in weapons["options"] if name in each["label"])

    def strike(self, *faces, after=(), **more):
        """The foe takes the hit. `after` is what is rolled once it has said so."""
        self.table.script(*faces)
        self.ada.do("combat.attack", attacker=self.hero, target=self.foe, **more)
        self._take(after)

    def be_struck(self, *faces, after=()):
        self.table.script(*faces)
        self.gm.do("combat.attack", attacker=self.foe, target=self.hero)
        self._take(after)

    def _take(self, faces):
        self.table.script(*faces)
        if self.gm.prompts:
            self.gm.answer(defence="none")

    def chance(self, attacker=None, target=None, **more):
        shown = self.gm.preview("combat.attack", attacker=attacker or self.hero, target=target or self.foe, **more)
        return shown[0]["breakdown"]["total"]

    def harm(self, amount, on=None, **more):
        self.gm.do("combat.harm", character=on or self.hero, damage=str(amount), **more)

    def lay_map(self, apart=1, **more):
        """In cells of 5 ft. Returns the scene and both tokens."""
        scene = self.gm.make("scene.create", name="Cave", columns=40, rows=10, unit="ft", **more)
        self.gm.do("scene.show", scene=scene)
        places = ((self.hero, 2.5), (self.foe, 2.5 + apart))
        return scene, *(self.gm.make("token.create", scene=scene, character=who, x=x, y=2.5) for who, x in places)
