import { type DiceWanted, diceWanted, giveDice } from "../session/outbox";
import { Modal } from "../ui/Modal";

const ROLL_FOR_ME = 0;

/** Asks for the faces of dice that were thrown at the table. */
export function RealDice() {
  const [wanted] = diceWanted.value;
  return wanted ? <Faces key={wanted} wanted={wanted} /> : null;
}

function Faces({ wanted }: { wanted: DiceWanted }) {
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    giveDice(wanted, new FormData(event.currentTarget as HTMLFormElement).getAll("face").map(Number));
  };
  return (
    <Modal title={wanted.roll} onClose={() => giveDice(wanted)}>
      <form class="stack" onSubmit={submit}>
        <p>Roll your dice and type in what they show.</p>
        <div class="faces">
          {wanted.sides.map((sides, index) => (
            <label key={index} class="field">
              d{sides}
              <input name="face" type="number" inputMode="numeric" min={1} max={sides} required />
            </label>
          ))}
        </div>
        <div class="buttons">
          <button type="submit" class="primary">
            Use these
          </button>
          <button type="button" onClick={() => giveDice(wanted, [ROLL_FOR_ME])}>
            Roll for me
          </button>
        </div>
      </form>
    </Modal>
  );
}
