import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";

import type { RatedMove, Situation } from "../api/types";
import { absorbDoubleClick } from "../ui/double-click";
import { cellsOf, meantBy, placeOf, type Spot, touching } from "./cells";
import { FigureView } from "./figure";
import type { Drawn } from "./use-drawn";
import { isSameMove, type Match } from "./use-match";
import { moveWords } from "./words";

/** The cells of one part that have been picked, while they do not yet tell one move. */
export interface Picked {
  now: Situation;
  part: number;
  spots: Spot[];
  /** The moves that are still possible. */
  moves: RatedMove[];
}

interface PartFigureProps {
  match: Match;
  now: Situation;
  drawn: Drawn;
  part: number;
  /** The move in the list that is pointed at. */
  pointed: RatedMove | undefined;
  picked: Picked | undefined;
  onPick: (picked: Picked | undefined) => void;
}

/** One part, on which moves are previewed and can be played. */
export function PartFigure({ match, now, drawn, part, pointed, picked, onPick }: PartFigureProps): VNode {
  const [hovered, setHovered] = useState<{ now: Situation; spot: Spot | undefined }>();
  const { figure, axes, options, last } = drawn;
  const cells = cellsOf(figure);
  const isDrawn = (spot: Spot): boolean => cells?.[placeOf(spot)[0]]?.[placeOf(spot)[1]] !== undefined;
  const open = useMemo(() => new Set(options.flatMap(({ changes }) => [...changes.keys()])), [options]);

  const spots = picked?.part === part ? picked.spots : [];
  const withSpot = (spot: Spot): Spot[] => (touching(options, [...spots, spot]).length > 0 ? [...spots, spot] : [spot]);
  const press = (spot: Spot, { shiftKey }: MouseEvent): void => {
    const isDropped = spots.includes(spot);
    const next = isDropped ? spots.filter((each) => each !== spot) : withSpot(spot);
    const meant = isDropped || shiftKey ? undefined : meantBy(options, next);
    if (meant) return match.play(meant.move);
    const moves = next.length > 0 ? touching(options, next).map(({ move }) => move) : [];
    absorbDoubleClick();
    onPick(moves.length > 0 ? { now, part, spots: next, moves } : undefined);
  };

  // A pointer that has not moved since the last move points at nothing yet.
  const spot = hovered?.now === now && !spots.includes(hovered.spot ?? "") ? hovered.spot : undefined;
  const shown = spot ? meantBy(options, withSpot(spot))?.move : pointed?.part === part ? pointed : undefined;
  const changes = options.find(({ move }) => move === shown)?.changes;
  const pieces = shown && now.scene?.after[now.moves.indexOf(shown)];
  const fitsInPlace = changes && [...changes.keys()].every(isDrawn);

  const hinted = options.find(({ move }) => isSameMove(move, match.hint))?.changes;
  const reachable = spots.length > 0 ? touching(options, spots) : undefined;
  const results = new Map(
    options.flatMap(({ move, changes }) =>
      changes.size === 1 ? [...changes.keys()].map((each) => [each, move] as const) : [],
    ),
  );
  const stateOf = (each: Spot): string =>
    [
      open.has(each) && "open",
      spots.includes(each) ? "picked" : reachable?.some(({ changes }) => changes.has(each)) && "reachable",
      last?.has(each) && "last",
      hinted?.has(each) && "hinted",
      match.state.marks && results.get(each)?.result === "win" && meantBy(options, [each]) && "wins",
    ]
      .filter(Boolean)
      .join(" ");

  return (
    <div class="easel">
      <FigureView
        figure={figure}
        axes={axes}
        preview={fitsInPlace ? changes : undefined}
        stateOf={stateOf}
        onPoint={(each) => setHovered({ now, spot: each })}
        onPress={press}
      />
      {!fitsInPlace && pieces && (
        <div class="preview" aria-hidden="true">
          {pieces.length === 0 && <small>nothing is left</small>}
          {pieces.map((piece, index) => (
            <FigureView key={index} figure={piece} axes={axes} />
          ))}
        </div>
      )}
      {now.ends ? (
        <p class="caption">
          {now.scene?.before ? "The outlined cells show" : "This is the position before"} the last move,{" "}
          {moveWords(now.played.at(-1)?.text ?? "")}.
        </p>
      ) : (
        now.parts.length === 1 && <p class="caption">{captionFor(shown, spots.length > 0, [...open].some(isDrawn))}</p>
      )}
    </div>
  );
}

function captionFor(shown: RatedMove | undefined, isPicking: boolean, hasCells: boolean): string {
  if (shown) return moveWords(shown.text) + (shown.ends ? ", which ends the game" : "");
  if (isPicking) return "Click another cell of the move, or choose it below.";
  return hasCells ? "Click the cells that your move changes." : "";
}
