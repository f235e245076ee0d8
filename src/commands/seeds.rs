//! What `check` and `gen` share: the choice of inputs, and the words on what they held.

use clap::{Args, value_parser};
use grundy_api::text::counted;
use grundy_engine::{Coverage, GenOptions};

#[derive(Args, Debug)]
pub struct SeedArgs {
    /// The largest size of input, from 1; the judge's limits are never passed
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=i64::MAX as u64))]
    size: Option<u64>,

    /// The same seed gives the same inputs on every machine [default: a new one, which is reported]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl SeedArgs {
    pub fn options(&self) -> GenOptions {
        let mut options = GenOptions::default();
        (options.size, options.seed) = (self.size, self.seed);
        options
    }

    /// Where the inputs are not what was asked for.
    pub fn notes(&self, coverage: &Coverage) -> Vec<String> {
        let mut notes = Vec::new();
        if let Some(limit) = coverage.judge_size.filter(|&limit| self.size > Some(limit)) {
            notes.push(format!("the judge allows no size above {limit}, so none was made"));
        }
        if coverage.skipped > 0 {
            notes.push(format!("skipped {} as too costly to solve", counted(coverage.skipped, "start")));
        }
        if coverage.skipped_by_clock > 0 {
            notes.push("a clock stopped some of them, so this seed may give other inputs another time".to_owned());
        }
        notes
    }
}

/// `20 inputs of sizes 1 to 30`.
pub fn inputs_of_sizes(count: u64, coverage: &Coverage) -> String {
    let Coverage { distinct, smallest_size, largest_size, .. } = *coverage;
    let different = if distinct < count { format!(" ({distinct} different)") } else { String::new() };
    let sizes = match smallest_size == largest_size {
        true => format!("size {largest_size}"),
        false => format!("sizes {smallest_size} to {largest_size}"),
    };
    format!("{}{different} of {sizes}", counted(count, "input"))
}

/// A sentence on the shares of the outcomes.
pub fn outcomes(coverage: &Coverage) -> String {
    let Coverage { wins, losses, draws, .. } = *coverage;
    let positions = counted(wins + losses + draws, "position");
    format!("They hold {positions}: {wins} won, {losses} lost and {draws} drawn for the player to move.")
}
