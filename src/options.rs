//! The arguments that several commands share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueHint};
use grundy_api::text::quote;
use grundy_api::{Rules, Session, Setup};
use grundy_engine::{Budget, Error, Limits, Options, Player, Position, Result, Simd, Source, Start};

use crate::input;

/// Which game, and under which rules.
#[derive(Args, Debug)]
pub struct GameArgs {
    /// A built-in game (see `grundy games`) or the path of a rule file
    #[arg(value_hint = ValueHint::FilePath)]
    pub game: String,

    /// Replace a constant, as in K=2 (repeatable)
    #[arg(long = "set", value_name = "NAME=VALUE", help_heading = "Rules")]
    settings: Vec<String>,

    /// A player with no move wins
    #[arg(long, help_heading = "Rules")]
    misere: bool,
}

impl GameArgs {
    pub fn rule_file(&self) -> Option<&Path> {
        Some(Path::new(&self.game)).filter(|path| path.is_file())
    }

    pub fn options(&self) -> Result<Options> {
        let mut options = Options::default().misere(self.misere);
        for setting in &self.settings {
            let Some((name, value)) = setting.split_once('=').map(|(name, value)| (name.trim(), value)) else {
                return Err(Error::invalid(format!("--set needs NAME=VALUE, not {}", quote(setting))));
            };
            let value = Position::parse_setting(value)
                .map_err(|error| error.with_note(format!("this is the value of --set {name}")))?;
            if options.settings.insert(name.to_owned(), value).is_some() {
                return Err(Error::invalid(format!("--set gives {} twice", quote(name))));
            }
        }
        Ok(options)
    }

    pub fn load(&self, budget: &Budget) -> Result<Session> {
        let setup = Setup { rules: Rules::NameOrPath(self.game.clone()), options: self.options()? };
        Session::open(setup, crate::remedies::in_flags, budget)
    }
}

/// Who moves now.
#[derive(Args, Debug)]
pub struct PlayerArg {
    /// Who moves now, where the sides have different moves
    #[arg(long, value_name = "0|1", default_value = "0", value_parser = parse_player, help_heading = "Rules")]
    pub player: Player,
}

/// Where a long run on a heap game keeps its values.
#[derive(Args, Debug)]
pub struct CheckpointArg {
    /// Save a heap game's values to this file as they come, and resume from it
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub checkpoint: Option<PathBuf>,
}

impl CheckpointArg {
    pub fn attach(&self, session: &mut Session, budget: &Budget) -> Result<()> {
        self.checkpoint.as_ref().map_or(Ok(()), |path| session.game(budget)?.use_checkpoint(path, budget))
    }
}

/// Where the positions come from.
#[derive(Args, Debug)]
pub struct StartArgs {
    /// A file in the judge's format; standard input if absent or -
    #[arg(value_hint = ValueHint::FilePath, conflicts_with = "at")]
    input: Option<PathBuf>,

    /// A position, as JSON or a Python literal; several make one sum
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    at: Vec<String>,

    #[command(flatten)]
    mover: PlayerArg,
}

impl StartArgs {
    /// The input file, unless the positions come from elsewhere.
    pub fn file(&self) -> Option<&PathBuf> {
        self.input.as_ref().filter(|path| path.as_os_str() != "-")
    }

    pub fn reads_stdin(&self) -> bool {
        self.at.is_empty() && self.file().is_none()
    }

    pub fn load(&self, game: &GameArgs, limits: &LimitArgs) -> Result<(Session, Vec<Start>, Budget)> {
        let (mut session, input, budget) = self.open(game, limits)?;
        let starts = match input {
            Input::At(start) => vec![start],
            Input::Text(source, player) => session.game(&budget)?.read_shared(&source, player, &budget)?,
        };
        Ok((session, starts, budget))
    }

    /// Starts the clock only once the input has arrived: waiting for a person to paste is not work.
    pub fn open(&self, game: &GameArgs, limits: &LimitArgs) -> Result<(Session, Input, Budget)> {
        let mut budget = limits.budget()?;
        let mut session = game.load(&budget)?;
        if !self.at.is_empty() {
            let parts: Vec<Position> = self.at.iter().map(|part| part.parse()).collect::<Result<_>>()?;
            return Ok((session, Input::At(Start::sum(parts).with_player(self.mover.player)), budget));
        }
        session.game(&budget)?.require_reader()?;
        let source = input::read(self.file(), &budget)?;
        if self.reads_stdin() {
            budget = limits.budget()?;
        }
        Ok((session, Input::Text(source, self.mover.player), budget))
    }
}

/// The positions as they were given.
pub enum Input {
    At(Start),
    /// A judge's input, and who moves in its cases.
    Text(Source, Player),
}

/// What the work may use.
#[derive(Args, Debug)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// How many threads to use [default: one for each processor]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,

    /// Stop at this much memory, as in 500M or 2G [default: half of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    max_memory: Option<u64>,

    /// Stop after this long; fractions are allowed
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    max_time: Option<Duration>,
}

impl LimitArgs {
    pub fn limits(&self) -> Result<Limits> {
        let mut limits = Limits::default();
        limits.threads = self.threads;
        limits.max_memory = self.max_memory;
        limits.max_time = self.max_time;
        limits.simd = Simd::from_env()?;
        Ok(limits)
    }

    /// A budget whose clock starts now.
    pub fn budget(&self) -> Result<Budget> {
        Budget::new(&self.limits()?)
    }
}

fn parse_player(text: &str) -> Result<Player, &'static str> {
    match text {
        "0" => Ok(Player::Zero),
        "1" => Ok(Player::One),
        _ => Err("expected 0 or 1"),
    }
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds above 0, as in 2.5")
}

fn parse_size(text: &str) -> Result<u64, &'static str> {
    const EXPECTED: &str = "expected a size above 0, as in 500M or 2G";
    let text = text.trim().to_ascii_uppercase();
    let (number, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    // The library would read `1 0M` as 10M and `1e-` as 1, and take an `i` anywhere in a unit.
    // It wants a digit on each side of a point.
    let unit = unit.trim_start();
    if !unit.chars().all(char::is_alphabetic) || unit.starts_with('I') || unit.ends_with('I') {
        return Err(EXPECTED);
    }
    match parse_size::Config::new()
        .with_binary()
        .parse_size(format!("0{}{unit}", number.strip_suffix('.').unwrap_or(number)))
    {
        Err(parse_size::Error::PosOverflow) => Err("the size does not fit in 64 bits"),
        Ok(0) | Err(_) => Err(EXPECTED),
        Ok(bytes) => Ok(bytes),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_powers_of_1024() {
        let sizes = ["4096", "500M", "1.5g", "2 GiB", "1kb", ".5M", "2.K", " 7b ", "5\tM", "1e"]
            .map(|text| parse_size(text).unwrap());
        assert_eq!(sizes, [4096, 500 << 20, 3 << 29, 2 << 30, 1024, 1 << 19, 2048, 7, 5 << 20, 1 << 60]);
        for bad in ["", "0", "-1G", "G", "1X", "1.2.3M", "99999E", "1e9", "1IB", "1e-", "1 0M", "5Ki", "0.1"] {
            assert!(parse_size(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn seconds_are_positive_and_finite() {
        assert_eq!(parse_seconds("0.25"), Ok(Duration::from_millis(250)));
        for bad in ["0", "-1", "nan", "inf", "1e99", "soon"] {
            assert!(parse_seconds(bad).is_err(), "{bad}");
        }
    }
}
