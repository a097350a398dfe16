/** Where we are, from the fragment. A secret in it is stored, and taken out of the address bar. */
import { signal } from "@preact/signals";
import { saveSeat, tableOf } from "./seats";
import { remember } from "./storage";

export type Route = { page: "home" } | { page: "join" | "table"; table: string };

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function read(): Route {
  const [, page, first, second] = location.hash.split("/").map(decoded);
  let route: Route = { page: "home" };
  if (page === "host" && first) {
    remember("device", "host", first);
  } else if (page === "seat" && first) {
    saveSeat({ token: first });
    route = { page: "table", table: tableOf(first) };
  } else if ((page === "join" || page === "table") && first) {
    if (page === "join" && second) remember("tab", `invite:${first}`, second);
    route = { page, table: first };
  }
  history.replaceState(null, "", route.page === "home" ? "#/" : `#/${route.page}/${route.table}`);
  return route;
}

export const route = signal(read());

addEventListener("hashchange", () => {
  const next = read();
  // A page holds one table's connection and state for life.
  if (route.value.page === "table") location.reload();
  else route.value = next;
});

export function sitDown(token: string): void {
  saveSeat({ token });
  location.hash = `#/table/${tableOf(token)}`;
}

const link = (fragment: string) => new URL(`#/${fragment}`, location.href).href;
export const seatLink = (token: string) => link(`seat/${token}`);
export const inviteLink = (table: string, invite: string) => link(`join/${table}/${invite}`);
