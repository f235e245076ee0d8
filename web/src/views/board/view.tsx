import type { VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";

import type { RatedMove } from "../../api/types";
import { MoveList } from "../../play/move-list";
import { EditingPanel, MatchPanel } from "../../play/panel";
import { useMatch } from "../../play/use-match";
import { type GridState, LONGEST_SIDE, NEW_GAME } from "../../state";
import type { ViewProps } from "../../store/workspace";
import { Heading } from "../../ui/controls";
import { widthOf } from "../grid/rows";
import { gridCaption, GridTools, type Mode, shownIn } from "../grid/tools";
import { ProgramCard } from "../program";
import { BoardEditor } from "./editor";
import { layOut } from "./layout";
import { BoardPicture } from "./picture";

const GAME = "digits-board";
const EXAMPLE_INPUT = "1\n3\n2 7 5\n2 7 5\n7 7 4";

export function BoardView({ about, state, store }: ViewProps<GridState>): VNode {
  const { rows } = state;
  const [mode, setMode] = useState<Mode>("play");
  const [pointed, setPointed] = useState<RatedMove>();
  const match = useMatch("play", { game: GAME, at: [rows], limit: 2 * LONGEST_SIDE }, shownIn(mode, state), store);
  const setRows = (next: string[]): void => store.replace("the edit", { ...NEW_GAME, rows: next });

  // The last answer stays on show during a move, but must not be laid over another board.
  const answeredRows = useRef("");
  if (match.query.fresh) answeredRows.current = rows.join();
  const now = answeredRows.current === rows.join() ? match.query.data : undefined;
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
            state={state}
            store={store}
            filler="2"
            mode={mode}
            onMode={setMode}
          />
          <div class="stage" tabIndex={0} role="group" aria-label="Board">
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
            {gridCaption(mode, !!now?.result, {
              edit: "Pick a cell and type a digit from 1 to 9.",
              play: `Click a line to cut there.${state.marks ? " Solid lines win; point at one to see the values it leaves." : ""}${pieces.length > 1 ? " Moves count from their own piece's corner." : ""}`,
            })}
          </p>
        </section>
        <aside class="card stack">
          {mode === "edit" ? (
            <EditingPanel match={match} onPlay={() => setMode("play")} />
          ) : (
            <MatchPanel match={match} partName="piece">
              <MoveList
                match={match}
                partName="piece"
                describe={describe}
                label={(text) => text.replace("cut ", "").replace("right of", "after")}
                onPoint={setPointed}
              />
            </MatchPanel>
          )}
        </aside>
      </div>
      <ProgramCard game={GAME} />
    </>
  );
}
