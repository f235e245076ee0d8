//! Which method solves a start.
//!
//! Only search reveals whether a game has cycles, splits, or moves that end the game. So the solver runs the method
//! that [`Method::choose`] gives for the facts so far, and an obstacle adds a fact. Each fact rules that method out,
//! and the last two methods meet no obstacle, so this ends.

use grundy_model::{Convention, Need};

/// The methods, cheapest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// The XOR of the parts' Grundy values.
    Grundy,
    /// Wins and losses of a lone part that never splits. It gives the plies for the same work as the next.
    PartOutcome,
    /// The XOR of the Grundy values of the safe moves.
    SafeGrundy,
    /// Wins, losses and draws of whole sums, without cycles.
    SumOutcome,
    Retrograde,
    Minimax,
}

/// Which Grundy values may still decide a start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Nimbers {
    Plain,
    /// Those of the moves that do not give the game away.
    Safe,
    None,
}

/// What some search has met in the game. It holds for every later start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Facts {
    pub splits: bool,
    pub cycles: bool,
    /// Apart from `splits`, since that decides whether an exhaustive answer has its plies.
    pub splits_met_by_pruning: bool,
    pub extra_turns: bool,
    /// A move draws or gives another turn. This one is found anew for each start, whose value must not depend on others.
    pub lacks_nimbers: bool,
    /// Canonical forms or Smith's values were tried, and do not apply or do not fit.
    pub lacks_values: bool,
    /// They have decided one, so the next sum need not try a search first.
    pub values_pay: bool,
    /// The game is too deep or too wide to prune.
    pub vast: bool,
    /// The exhaustive methods were tried in place of a wasteful pruned search, and did not fit.
    pub must_prune: bool,
    /// The exhaustive methods have solved such a start, so play is unlikely to be endless.
    pub ends: bool,
}

/// The methods that prune.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pruning {
    Nimbers,
    Bounds {
        /// Whether it should give way to the other as soon as a part splits.
        until_split: bool,
    },
}

impl Pruning {
    /// `None` where only the exhaustive methods will do.
    pub fn choose(convention: Convention, parts: usize, need: Need, facts: Facts) -> Option<Self> {
        let has_nimbers = convention == Convention::default() && !facts.lacks_nimbers;
        let needs_them = parts != 1 || need == Need::Value || facts.splits || facts.splits_met_by_pruning;
        match has_nimbers && needs_them {
            _ if facts.vast || facts.cycles => None,
            true => Some(Self::Nimbers),
            false => Some(Self::Bounds { until_split: has_nimbers }),
        }
    }
}

impl Method {
    pub fn choose(convention: Convention, parts: usize, nimbers: Nimbers, facts: Facts) -> Self {
        match if convention.partizan || convention.misere { Nimbers::None } else { nimbers } {
            _ if convention.scoring => Self::Minimax,
            Nimbers::Plain => Self::Grundy,
            Nimbers::Safe if parts != 1 || facts.splits => Self::SafeGrundy,
            _ if facts.cycles => Self::Retrograde,
            Nimbers::Safe => Self::PartOutcome,
            Nimbers::None => Self::SumOutcome,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cheapest_exact_method_is_chosen() {
        let (normal, unknown) = (Convention::default(), Facts::default());
        let (splits, cycles) = (Facts { splits: true, ..unknown }, Facts { cycles: true, ..unknown });
        for (convention, parts, nimbers, facts, method) in [
            (normal, 1, Nimbers::Plain, cycles, Method::Grundy),
            (normal, 1, Nimbers::Safe, unknown, Method::PartOutcome),
            (normal, 1, Nimbers::Safe, splits, Method::SafeGrundy),
            (normal, 2, Nimbers::Safe, cycles, Method::SafeGrundy),
            (normal, 1, Nimbers::Safe, cycles, Method::Retrograde),
            (normal, 2, Nimbers::None, splits, Method::SumOutcome),
            (Convention { misere: true, ..normal }, 2, Nimbers::Plain, unknown, Method::SumOutcome),
            (Convention { partizan: true, ..normal }, 1, Nimbers::Plain, cycles, Method::Retrograde),
            (Convention { scoring: true, ..normal }, 1, Nimbers::Plain, cycles, Method::Minimax),
        ] {
            assert_eq!(Method::choose(convention, parts, nimbers, facts), method);
        }
    }
}
