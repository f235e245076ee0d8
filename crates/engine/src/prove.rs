//! Proving a claim about a game.

use grundy_model::{Budget, Result, Source};
use grundy_prove::{Proof, ProveOptions};
use grundy_rules::ClaimFile;

use crate::Game;

impl Game {
    /// Decides a claim at all positions at once. It needs a rule file whose positions are a few ints.
    ///
    /// The claim is Python that defines `second_wins(position)`, `grundy(position)` or both, as a guess gives them.
    ///
    /// ```
    /// use grundy_engine::{Budget, Game, Options, ProofVerdict, ProveOptions, Source};
    ///
    /// let rules = Source::new("take.py", "def moves(n):\n    return range(max(n - 3, 0), n)");
    /// let (options, budget) = (ProveOptions::default(), Budget::default());
    /// let mut game = Game::from_rules(rules, &Options::default(), &budget)?;
    ///
    /// let proof = game.prove(Source::new("claim.py", "def grundy(n):\n    return n % 4"), &options, &budget)?;
    /// assert_eq!((proof.verdict, proof.up_to), (ProofVerdict::Proved, Some((1 << 60) - 1)));
    ///
    /// let claim = Source::new("claim.py", "def second_wins(n):\n    return n % 4 == 0 and n != 10 ** 12");
    /// assert_eq!(game.prove(claim, &options, &budget)?.counterexample, Some(1_000_000_000_000.into()));
    /// # Ok::<(), grundy_engine::Error>(())
    /// ```
    ///
    /// What cannot be decided is no error, and neither is the end of the budget's time or memory: the verdict is then
    /// [`Unknown`](crate::ProofVerdict::Unknown).
    pub fn prove(&mut self, claim: Source, options: &ProveOptions, budget: &Budget) -> Result<Proof> {
        grundy_prove::prove(self.inner.as_mut(), &mut ClaimFile::new(claim, budget)?, options, budget)
    }
}
