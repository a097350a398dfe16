import { computed, effect, signal } from "@preact/signals";
import { unreadHandouts } from "../handouts/arrivals";
import { all, isGm, isMine, panels } from "../session/entities";
import { latest, logSearch } from "../session/messages";
import { onPhone, scene, tab } from "../session/view";
import { lazy } from "../ui/lazy";
import { type Tab, Tabs } from "../ui/Tabs";
import { inOrder, SectionView } from "../widgets/Widgets";
import { Characters, isFree } from "./Characters";
import { Log } from "./Log";
import { LogSearch } from "./LogSearch";
import { People } from "./People";
import { Rules } from "./Rules";

const Handouts = lazy(async () => (await import("../handouts/Handouts")).Handouts);

const History = lazy(async () => (await import("./History")).History);

const sections = computed(() => inOrder(panels.value?.sections));
const idOf = (label: string) => (["Characters", "Rules"].includes(label) ? label.toLowerCase() : `plugin:${label}`);

export const tabs = computed((): Tab[] => {
  const own = (...labels: string[]) => labels.map((label) => [label.toLowerCase(), label] as const);
  const labels = new Map([
    ...own(...(onPhone.value ? ["Map"] : []), "Log", "Characters"),
    ...sections.value.filter(({ tab }) => tab !== "Rules").map(({ tab }) => [idOf(tab), tab] as const),
    ...own("Handouts", "People", "Rules", ...(isGm.value ? ["History"] : [])),
  ]);
  return [...labels].map(([id, label]) => ({ id, label }));
});

export const currentTab = computed(() => {
  if (tabs.value.some(({ id }) => id === tab.value)) return tab.value ?? "";
  const characters = all("character");
  if (!isGm.value && !characters.some(isMine) && characters.some(isFree)) return "characters";
  return onPhone.value && scene.value ? "map" : "log";
});

const lastRead = signal(latest.peek());
effect(() => {
  if (currentTab.value === "log") lastRead.value = latest.value;
});

export function Panel() {
  const current = currentTab.value;
  const unread: Record<string, boolean> = {
    log: !!latest.value && latest.value !== lastRead.value,
    handouts: unreadHandouts.value.length > 0,
  };
  const choose = (id: string) => {
    tab.value = id;
  };
  return (
    <aside class="panel" aria-label="Side panel">
      <Tabs
        label="Side panel"
        tabs={tabs.value.map((each) => ({ ...each, marked: unread[each.id] }))}
        current={current}
        onChoose={choose}
      />
      <div key={current} class="page" role="tabpanel" aria-label={tabs.value.find(({ id }) => id === current)?.label}>
        <Page id={current} />
      </div>
    </aside>
  );
}

function Page({ id }: { id: string }) {
  const here = sections.value.filter((section) => idOf(section.tab) === id);
  switch (id) {
    case "log":
      return logSearch.value === undefined ? <Log /> : <LogSearch search={logSearch.value} />;
    case "characters":
      return <Characters sections={here} />;
    case "handouts":
      return <Handouts />;
    case "people":
      return <People />;
    case "rules":
      return <Rules sections={here} />;
    case "history":
      return <History />;
    default:
      return (
        <div class="scrolls">
          {here.map((section) => (
            <SectionView key={section.id} section={section} />
          ))}
        </div>
      );
  }
}
