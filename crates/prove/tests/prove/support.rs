use grundy_model::{Budget, Game, Options, Source};
use grundy_prove::{Proof, ProveOptions, prove};
use grundy_rules::{ClaimFile, Engine, RuleFile};

pub fn game(text: &str) -> Box<dyn Game> {
    let source = Source::new("game.py", format!("from grundy import *\n{text}"));
    let game = RuleFile::new(source, &Options::default(), Engine::Interpreter, &Budget::default());
    Box::new(game.unwrap_or_else(|error| panic!("{error}\n{text}")))
}

pub fn claim(text: &str) -> ClaimFile {
    ClaimFile::new(Source::new("claim.py", text), &Budget::default()).unwrap()
}

/// `range` is empty, or as in `1,1..9,9`, where either end may be missing.
pub fn proof(rules: &str, claimed: &str, range: &str) -> Proof {
    let (mut options, (from, to)) = (ProveOptions::default(), range.split_once("..").unwrap_or_default());
    (options.from, options.to, options.steps) = (from.parse().ok(), to.parse().ok(), 1 << 22);
    prove(game(rules).as_mut(), &mut claim(claimed), &options, &Budget::default()).unwrap()
}
