import type { VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";

import type { RatedMove } from "../../api/types";
import { MoveList } from "../../play/move-list";
import { History, MatchPanel } from "../../play/panel";
import { useMatch } from "../../play/use-match";
import { type BoardState, LONGEST_SIDE, type ViewProps } from "../../state";
import { Heading } from "../../ui/controls";
import { GridTools, type Mode, widthOf } from "../grid-tools";
import { ProgramCard } from "../program";
import { BoardEditor } from "./editor";
import { layOut } from "./layout";
import { BoardPicture } from "./picture";

const GAME = "digits-board";
const EXAMPLE_INPUT = "1\n3\n2 7 5\n2 7 5\n7 7 4";

export function BoardView({ about, state, update }: ViewProps<BoardState>): VNode {
  const { rows } = state;
  const [mode, setMode] = useState<Mode>("play");
  const [pointed, setPointed] = useState<RatedMove>();
  const match = useMatch("play", { game: GAME, at: [rows], limit: 2 * LONGEST_SIDE }, state, update);
  const setRows = (next: string[]): void => update({ rows: next, played: [] });

  // The last answer stays on show during a move, but must not be laid over another board.
  const answeredRows = useRef(rows);
  if (match.query.fresh) answeredRows.current = rows;
  const now = answeredRows.current === rows ? match.query.data : undefined;
  const { pieces } = useMemo(() => layOut(rows.length, widthOf(rows), now?.played ?? []), [rows, now]);
  const describe = (index: number): VNode | undefined => {
    const { x, y, width, height } = pieces[index] ?? {};
    if (x === undefined || y === undefined) return undefined;
    return <small>{`${height} × ${width}${pieces.length > 1 ? `, from row ${y + 1}, column ${x + 1}` : ""}`}</small>;
  };

  return (
    <>
      <Heading title="Digits Square Board">
        Take turns to cut one piece in two. A piece can be cut only if it holds a digit that is not prime, shown in a
        box. Whoever cannot cut loses.
      </Heading>
      <div class="with-side" aria-busy={match.query.busy}>
        <section class="card stack">
          <GridTools
            game={GAME}
            example={EXAMPLE_INPUT}
            rows={rows}
            filler="2"
            mode={mode}
            onMode={setMode}
            onRows={setRows}
            onCase={(found) => setRows(found.at[0])}
          />
          <div class="stage">
            {mode === "edit" ? (
              <BoardEditor rows={rows} nonPrimes={about.non_prime_digits} onRows={setRows} />
            ) : (
              <BoardPicture
                rows={rows}
                nonPrimes={about.non_prime_digits}
                match={match}
                now={now}
                pointed={pointed}
                onPoint={setPointed}
              />
            )}
          </div>
          <p class="caption">
            {mode === "edit"
              ? "Pick a cell and type a digit from 1 to 9. An edit starts the game again."
              : `Click a line to cut there.${state.marks ? " Solid lines win; point at one to see the values it leaves." : ""}`}
          </p>
        </section>
        <aside class="card stack">
          <MatchPanel match={match} partName="piece">
            <History match={match} partName="piece" />
            {mode === "play" && (
              <MoveList
                match={match}
                partName="piece"
                picture={(_, index) => describe(index)}
                label={(text) => text.replace("cut ", "").replace("right of", "after")}
                onPoint={setPointed}
              />
            )}
          </MatchPanel>
        </aside>
      </div>
      <ProgramCard game={GAME} />
    </>
  );
}
