import { lazy } from "../ui/lazy";
import { showModal } from "../ui/Modal";

const Simulator = lazy(async () => (await import("./Simulator")).Simulator);

export const openSimulator = () => showModal("Simulate a fight", <Simulator />);
