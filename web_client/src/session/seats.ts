/** The seats that this browser holds. Each tab sits in one, so a GM can try a player's view beside their own. */
import { recall, remember } from "./storage";

export interface SavedSeat {
  token: string;
  tableName?: string;
  name?: string;
  gm?: boolean;
}

/** An invite's secret is shown once, so the GM's browser keeps it. A new table's comes without its id. */
export interface SavedInvite {
  invite: string;
  id?: string;
}

export const tableOf = (token: string) => token.split(".")[0] ?? "";

/** The latest first. */
export function savedSeats(table?: string): SavedSeat[] {
  return recall<SavedSeat[]>("device", "seats", []).filter((seat) => !table || tableOf(seat.token) === table);
}

export function saveSeat(seat: SavedSeat): void {
  const known = savedSeats().find(({ token }) => token === seat.token);
  remember("device", "seats", [{ ...known, ...seat }, ...savedSeats().filter(({ token }) => token !== seat.token)]);
  remember("tab", `seat:${tableOf(seat.token)}`, seat.token);
}

export function forgetSeat(token: string): void {
  const others = savedSeats().filter((seat) => seat.token !== token);
  remember("device", "seats", others);
  remember("tab", `seat:${tableOf(token)}`, undefined);
}

export const tokenFor = (table: string) => recall("tab", `seat:${table}`, savedSeats(table)[0]?.token);

export const savedInvite = (table: string) => recall<SavedInvite | undefined>("device", `invite:${table}`, undefined);
export const saveInvite = (table: string, invite: SavedInvite) => remember("device", `invite:${table}`, invite);
