import type { VNode } from "preact";

import { MoveList } from "../../play/move-list";
import { MatchPanel } from "../../play/panel";
import { useMatch } from "../../play/use-match";
import { EndlessNote, type PaneProps, PlayerField, StartField, useExplained } from "./fields";

export function PlayPane(props: PaneProps): VNode {
  const { state, store, fit } = props;
  const { rules, at, player, marks } = state;
  const keys = { need: "move", figures: true, wins: marks ? 10 : 0, as_far_as_legal: true } as const;
  const match = useMatch("play", { rules, at, player, ...keys }, state, store);
  const query = useExplained(match.query, fit);
  return (
    <div class="stack" aria-busy={query.busy}>
      <div class="tools">
        <StartField {...props} failed={query.problem?.kind === "invalid"} />
        <PlayerField {...props} label="First move" />
      </div>
      <EndlessNote query={query} fit={fit} />
      <MatchPanel match={{ ...match, query }} partName="part" typed={at}>
        <MoveList match={match} partName="part" />
      </MatchPanel>
    </div>
  );
}
