/** The GM's care of the whole table: save points, exporting and deleting. */
import { useState } from "preact/hooks";
import { entered } from "../pages/Door";
import { request } from "../session/api";
import { credential, tableRequest } from "../session/connection";
import { all, table } from "../session/entities";
import { authorization, fileAddress, saveFile } from "../session/files";
import { notify } from "../session/notices";
import { act } from "../session/outbox";
import { confirmFirst } from "../ui/Modal";
import type { SavePoint } from "../wire";

async function exportCampaign(): Promise<void> {
  try {
    const response = await fetch(fileAddress("export"), { headers: { Authorization: authorization() } });
    if (!response.ok) return notify((await response.json()).error.message, "bad");
    const filename = response.headers.get("Content-Disposition")?.split("''")[1] ?? "campaign.zip";
    saveFile(decodeURIComponent(filename), await response.blob());
    const missing = response.headers.get("Dropleaf-Missing")?.split(",").map(decodeURIComponent).join(", ");
    if (missing) notify(`Exported, without these files, which the server has lost: ${missing}.`, "bad");
  } catch {
    notify("The connection dropped, so nothing was exported.", "bad");
  }
}

async function deleteTable(): Promise<void> {
  const answer = await request(`tables/${credential.table}`, credential.token, undefined, "DELETE");
  if (!answer.ok) notify(answer.error.message, "bad");
}

export function Campaign() {
  const [exporting, setExporting] = useState(false);
  const save = async (event: SubmitEvent) => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    const answer = await tableRequest("save-points", { name: entered(event, "name") });
    if (answer.ok) form.reset();
    else notify(answer.error.message, "bad");
  };
  const download = async () => {
    if (exporting) return;
    setExporting(true);
    await exportCampaign();
    setExporting(false);
  };
  const warning = "Everyone leaves the table. For 30 days the host can recover it; after that it is gone for good.";
  return (
    <section class="section stack" aria-label="The campaign">
      <h3>The campaign</h3>
      <form class="joined" onSubmit={save}>
        <input
          name="name"
          aria-label="Name a save point"
          placeholder="Name a save point"
          required
          maxLength={80}
          autocomplete="off"
        />
        <button type="submit">Save</button>
      </form>
      <ul class="rows">
        {all("save_point")
          .toSorted((a, b) => (b.at ?? 0) - (a.at ?? 0))
          .map((point) => (
            <SavePointRow key={point.id} point={point} />
          ))}
      </ul>
      <div class="buttons">
        <button type="button" aria-busy={exporting} onClick={download}>
          {exporting ? "Exporting…" : "Export the campaign"}
        </button>
        <button
          type="button"
          class="danger"
          onClick={() => confirmFirst(`Delete ${table.value?.name}?`, warning, "Delete", deleteTable)}
        >
          Delete the table
        </button>
      </div>
    </section>
  );
}

function SavePointRow({ point: { id, name, at = 0 } }: { point: SavePoint }) {
  const goBack = async () => {
    const answer = await tableRequest(`save-points/${id}/returns`, {});
    notify(answer.ok ? `Returned to ${name}.` : answer.error.message, answer.ok ? undefined : "bad");
  };
  const remove = () => act("save_point.delete", { save_point: id }, `Remove ${name}`);
  const effect = "Characters, maps, rules and the clock go back. Seats and chat stay. Undo brings you here again.";
  return (
    <li class="row">
      <div class="about">
        <span class="title">{name}</span>
        <small>{new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}</small>
      </div>
      <button
        type="button"
        aria-label={`Return to ${name}`}
        onClick={() => confirmFirst(`Return to ${name}?`, effect, "Return", goBack)}
      >
        Return
      </button>
      <button
        type="button"
        class="quiet"
        aria-label={`Remove ${name}`}
        onClick={() => confirmFirst(`Remove ${name}?`, "This cannot be undone.", "Remove", remove)}
      >
        Remove
      </button>
    </li>
  );
}
