import { useSignalEffect } from "@preact/signals";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { gmKit } from "../map/gmKit";
import { Stage } from "../map/Stage";
import { Door } from "../pages/Door";
import { currentTab, Panel } from "../panel/Panel";
import { PrintedSheet } from "../panel/Sheet";
import { connect, credential, status } from "../session/connection";
import { all, me, seatId, table } from "../session/entities";
import { savedInvite, saveInvite, saveSeat } from "../session/seats";
import { tab } from "../session/view";
import { classes } from "../ui/format";
import { Forms } from "../widgets/Form";
import { DemoHint, Header, Outage } from "./Header";
import { tableKeys } from "./keys";
import { News } from "./News";
import { myPrompts, Prompts } from "./Prompts";
import { RealDice } from "./RealDice";
import { myActors, Turn } from "./Turn";

export function TablePage({ token }: { token: string | undefined }) {
  useEffect(() => {
    if (token) connect(token);
  }, [token]);
  if (!token || status.value === "refused") {
    return (
      <Door title="You have no seat here">
        <p>This link does not work here any more. Ask the GM for a new one.</p>
        <a href="#/">All tables</a>
      </Door>
    );
  }
  if (status.value === "deleted") {
    return (
      <Door title="This table has been deleted">
        <p>For 30 days the host can recover it, from the list of tables. Your link will then work again.</p>
        <a href="#/">All tables</a>
      </Door>
    );
  }
  if (seatId.value) return <Table />;
  return (
    <Door title="Dropleaf">
      <p role="status">
        {status.value === "lost" ? "The server is not answering. Still trying…" : "Taking your seat…"}
      </p>
    </Door>
  );
}

function Table() {
  useLayoutEffect(() => {
    // The tab that the table opens on is picked once, and does not jump as the game changes.
    tab.value = currentTab.value;
    const invite = savedInvite(credential.table);
    const [first] = all("invite");
    if (invite && !invite.id && first) saveInvite(credential.table, { ...invite, id: first.id });
    addEventListener("keydown", tableKeys);
    return () => removeEventListener("keydown", tableKeys);
  }, []);

  useSignalEffect(() => {
    saveSeat({ token: credential.token, tableName: table.value?.name, name: me.value?.name, gm: me.value?.gm });
  });

  useSignalEffect(() => {
    const call = myPrompts().length > 0 ? "Your answer is needed" : myActors().length > 0 && "Your turn";
    document.title = [call, table.value?.name, "Dropleaf"].filter(Boolean).join(" · ");
  });

  const Transfers = gmKit.value?.Transfers;
  return (
    <>
      <div class={classes("table", currentTab.value === "map" && "on-map")}>
        <Header />
        <div class="banners">
          <Outage />
          <DemoHint />
          <Turn />
        </div>
        <Prompts />
        <Stage />
        {Transfers && <Transfers />}
        <Forms />
        <News />
        <Panel />
      </div>
      <RealDice />
      <PrintedSheet />
    </>
  );
}
