import type { VNode } from "preact";

import type { Proof } from "../../api/types";
import { useQuery } from "../../api/use-query";
import { NEW_GAME } from "../../state";
import { withCode } from "../../ui/feedback";
import { capitalised } from "../../ui/text";
import { Editor } from "./editor";
import { OptionalRange, type PaneProps, PlayerField, RulesActivity } from "./fields";
import { rangeOf } from "./use-fit";

const EXAMPLE = "def second_wins(n):\n    return n % 3 == 0";
const VERDICTS: Record<Proof["verdict"], [title: string, tone: string]> = {
  proved: ["Proved", "win"],
  refuted: ["Refuted", "loss"],
  unknown: ["Neither proved nor refuted", "draw"],
};

export function ProofPane(props: PaneProps): VNode {
  const { state, store, fit } = props;
  const { rules, claim, player } = state;
  const query = useQuery("prove", claim.trim() ? { rules, claim, player, ...(state.bounded && rangeOf(state)) } : null);
  const proof = query.fresh;
  const [title, tone] = VERDICTS[proof?.verdict ?? "unknown"];
  // Below its first line, a reason may quote the user's code with marks under it.
  const [reason = "", ...quoted] = proof?.reason.split("\n") ?? [];
  const at = proof?.counterexample == null ? undefined : JSON.stringify(proof.counterexample);
  return (
    <div class="stack" aria-busy={query.busy}>
      <p class="muted">
        Write your formula as <code>second_wins(position)</code> or <code>grundy(position)</code>. It is proved for
        every position, or refuted with one.
      </p>
      <Editor
        label="Claim"
        file={state.file}
        example={EXAMPLE}
        text={claim}
        problem={query.problem?.place?.source === "the claim" ? query.problem : undefined}
        onChange={(text) => store.type({ claim: text })}
      />
      <OptionalRange {...props} />
      <PlayerField {...props} label="The claim is with this side to move" />
      <RulesActivity query={query} fit={fit} />
      {proof && (
        <section class="formula verdict" role="status">
          <h2>
            <span class={`tag ${tone}`}>{title}</span>
          </h2>
          <p>{withCode(capitalised(reason))}</p>
          {quoted.length > 0 && <pre tabIndex={0}>{quoted.join("\n")}</pre>}
          {at && !at.includes('"') && (
            <button onClick={() => store.replace("the new start", { ...NEW_GAME, at, ownStart: false, tab: "play" })}>
              Play from {at}
            </button>
          )}
        </section>
      )}
    </div>
  );
}
