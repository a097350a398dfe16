import { render } from "preact";
import { useMemo } from "preact/hooks";
import { HomePage } from "./pages/HomePage";
import { JoinPage } from "./pages/JoinPage";
import { route } from "./session/route";
import { tokenFor } from "./session/seats";
import { TablePage } from "./table/TablePage";
import { ModalHost } from "./ui/Modal";
import { Notices } from "./ui/Notices";

function App() {
  const here = route.value;
  const token = useMemo(() => (here.page === "table" ? tokenFor(here.table) : undefined), [here]);
  return (
    <>
      {here.page === "home" && <HomePage />}
      {here.page === "join" && <JoinPage key={here} table={here.table} />}
      {here.page === "table" && <TablePage token={token} />}
      <ModalHost />
      <Notices />
    </>
  );
}

render(<App />, document.getElementById("app") ?? document.body);
