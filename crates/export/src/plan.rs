//! Which method a program uses: a proved rule; else the search, if it is quick enough; else a rule that fits.

use std::time::Duration;

use grundy_budget::Metered;
use grundy_check::largest_choices;
use grundy_formula::Language;
use grundy_guess::{About, LoadClaim, Shortcut, Want};
use grundy_model::{Basis, Budget, Convention, Error, ErrorKind, Game, Result, Rng, Start};
use grundy_text::{Note, Remedy, joined};

use crate::report::{ExportMethod, ExportOptions};
use crate::script::{Features, Traits};

/// The sizes of the samples that show what a start is like, and whether play can cycle.
const USUAL_SIZES: [u64; 8] = [1, 2, 3, 4, 6, 9, 14, 25];
const SAMPLES_A_SIZE: u64 = 12;
/// A `sample` that keeps to a judge's limits has reached them by the last of these. Any other gives too much.
const LARGE_SIZES: [u64; 4] = [1 << 6, 1 << 10, 1 << 20, 1 << 30];
/// The solver's steps for which a program takes about a second in C++, and some seconds in Python.
const STEPS_IN_CPP: u64 = 20_000_000;
const STEPS_IN_PYTHON: u64 = 5_000_000;
/// The solver is several times as quick and as lean as a program, and these hold where its steps say too little.
const TIME_TO_SEARCH: Duration = Duration::from_secs(1);
const MEMORY_TO_SEARCH: u64 = 128 << 20;

pub struct Plan {
    convention: Convention,
    traits: Traits,
    /// Play may return to a position.
    has_cycles: bool,
    pub shortcut: Option<Shortcut>,
    /// Whether the search was quick enough at the largest starts known, if any are.
    is_quick: Option<bool>,
    pub notes: Vec<Note>,
}

impl Plan {
    /// The plan that needs no knowledge of the game's positions.
    pub fn searching(game: &dyn Game, traits: &Traits) -> Self {
        let convention = game.convention();
        Self {
            convention,
            traits: traits.clone(),
            has_cycles: !convention.scoring,
            shortcut: None,
            is_quick: None,
            notes: Vec::new(),
        }
    }

    pub fn choose(
        game: &mut dyn Game,
        traits: &Traits,
        options: &ExportOptions,
        load_claim: LoadClaim,
        budget: &Budget,
    ) -> Result<Self> {
        let mut plan = Self::searching(game, traits);
        let input = options.input.as_ref().zip(game.as_reader());
        let given = input.map_or(Ok(Vec::new()), |(input, reader)| reader.read(input, options.player, budget))?;
        let steps = if options.language == Language::Cpp { STEPS_IN_CPP } else { STEPS_IN_PYTHON };
        let mut probe = Probe { game, options, steps, budget, samples: Vec::new() };
        let has_samples = probe.usual_samples()?;
        if has_samples || !given.is_empty() {
            plan.is_quick = Some(probe.solves(&given)? && (!has_samples || probe.solves_large_samples()?));
        }
        let Probe { game, samples, .. } = probe;
        if has_samples {
            plan.has_cycles = false;
            plan.note_cycles(game);
        }
        if options.method == Some(ExportMethod::Search) {
            return Ok(plan);
        }
        let want = match () {
            () if traits.reads("grundy") || traits.reads("plies") || traits.draws => Want::Value,
            () if traits.reads_best_move() || traits.reads("winning_moves") || traits.sums => Want::ValueIfAny,
            () => Want::Winner,
        };
        let starts: Vec<&Start> = given.iter().chain(samples.iter().rev()).collect();
        let found =
            Shortcut::find(game, (&starts, options.player), want, load_claim, budget)?.filter(|it| plan.can_use(it));
        plan.shortcut = match (options.method, found) {
            (_, Some(found)) if found.basis() == Basis::Proved => Some(found),
            (Some(_), None) => return Err(plan.note_on_constants().into_iter().fold(no_rule(false), Error::with_note)),
            (Some(ExportMethod::Proved), _) => return Err(no_rule(true)),
            (Some(_), found) => found,
            (None, Some(_)) if plan.is_quick == Some(true) => {
                let fact = "The search was quick enough on the samples tried. For harder inputs, a rule fits:";
                plan.notes.push(Note::with_remedy(fact, Remedy::ExportRule));
                None
            }
            (None, found) => found,
        };
        if plan.shortcut.is_none() && plan.is_quick == Some(false) {
            plan.notes.push(
                "No rule was found, and the search is slow on large starts, so it may pass the judge's limits."
                    .to_owned()
                    .into(),
            );
            plan.notes.extend(plan.note_on_constants().map(Note::from));
        }
        if plan.shortcut.is_some() && (traits.reads_best_move() || traits.reads("winning_moves")) {
            let fact =
                "A rule names no move, so the program lists a position's moves, which is slow if it has millions.";
            plan.notes.push(fact.to_owned().into());
        }
        Ok(plan)
    }

    fn note_on_constants(&self) -> Option<String> {
        let names = joined(&self.traits.constants_of_moves, ", ");
        let fact = "A program's rule must have them as variables, which only ints and trees that are not set can be.";
        (!names.is_empty()).then(|| format!("The cases bring their own constants: {names}. {fact}"))
    }

    /// A rule knows only the constants that are its variables.
    fn can_use(&self, shortcut: &Shortcut) -> bool {
        self.traits.constants_of_moves.iter().all(|name| shortcut.variables().any(|variable| variable == name))
            && shortcut.variables().all(|name| self.traits.globals.contains(name))
            && (self.traits.sums || !shortcut.is_of_sums)
            && (shortcut.rule.about != About::Grundy || self.may_have_nimbers())
    }

    /// Says whether there was one to drop.
    pub fn drop_rule(&mut self) -> bool {
        let dropped = self.shortcut.take().is_some();
        self.notes
            .extend(dropped.then(|| {
                "The rule that was found is too long for a judge, so the program searches.".to_owned().into()
            }));
        dropped
    }

    /// Says whether the game has met its first cycle since this was last asked.
    pub fn note_cycles(&mut self, game: &mut dyn Game) -> bool {
        let is_new = !self.has_cycles && game.as_exportable().is_some_and(|game| game.has_met_a_cycle());
        self.has_cycles |= is_new;
        is_new
    }

    pub fn basis(&self) -> Basis {
        self.shortcut.as_ref().map_or(Basis::Exact, Shortcut::basis)
    }

    fn may_have_nimbers(&self) -> bool {
        self.convention == Convention::default() && !self.traits.again && !self.traits.draws
    }

    /// A lone part needs only wins and losses, which lets the search stop at the first winning move.
    fn has_nimbers(&self) -> bool {
        let Self { traits, .. } = self;
        match &self.shortcut {
            Some(shortcut) => shortcut.rule.about == About::Grundy,
            None if traits.endings => self.may_have_nimbers() && traits.sums && !traits.reads("plies"),
            None => self.may_have_nimbers() && (traits.sums || traits.reads("grundy") || traits.reads("plies")),
        }
    }

    /// As for the solver, the best move is then the first of the quickest wins.
    fn has_plies(&self) -> bool {
        let is_plain = self.may_have_nimbers() && !self.traits.endings;
        (self.traits.reads("plies") || self.traits.reads_best_move())
            && !self.convention.scoring
            && self.shortcut.is_none()
            && (self.has_cycles || !is_plain && !self.has_nimbers())
    }

    pub fn features(&self, language: Language) -> Features {
        let (Self { convention, traits, .. }, nimbers) = (self, self.has_nimbers());
        let features = [
            ("sides", convention.partizan),
            ("misere", convention.misere),
            ("scoring", convention.scoring),
            ("sums", traits.sums),
            ("splits", traits.splits),
            ("move_objects", traits.move_objects),
            ("endings", traits.endings && !convention.scoring),
            ("again", traits.again),
            ("symmetry", traits.symmetry),
            ("floats", traits.floats),
            ("sets_to_sort", traits.sets && language == Language::Cpp),
            ("cases", traits.cases),
            ("constants", !traits.constants.is_empty()),
            ("changing_constants", traits.changing_constants),
            ("cycles", self.has_cycles),
            ("answer", traits.answer),
            ("answer_words", traits.answer_words),
            ("output", traits.output),
            ("best_move", traits.reads_best_move()),
            ("winning_moves", traits.reads("winning_moves")),
            ("nimbers", nimbers),
            ("minimax", !nimbers || self.has_cycles),
            ("plies", self.has_plies()),
            ("rule_of_values", self.shortcut.is_some() && nimbers),
            ("lowering_move", self.shortcut.is_some() && nimbers && !traits.endings && !traits.reads("winning_moves")),
            ("rule_of_worths", self.shortcut.is_some() && !nimbers),
            ("rule_of_sums", self.shortcut.as_ref().is_some_and(|shortcut| shortcut.is_of_sums)),
        ];
        features.into_iter().filter(|feature| feature.1).map(|feature| feature.0).collect()
    }

    /// Paragraphs on the method and the evidence for it.
    pub fn description(&self) -> Vec<String> {
        let Some(shortcut) = &self.shortcut else {
            let what = match () {
                () if self.convention.scoring => "scores",
                () if self.has_nimbers() => "Grundy values",
                () => "wins and losses",
            };
            let cycles = if self.has_cycles { ", with retrograde analysis where play can cycle" } else { "" };
            let evidence = match self.is_quick {
                Some(true) => "It follows the rules alone, and was quick enough on the largest starts that were known.",
                Some(false) => "It follows the rules alone, but is slow on large starts.",
                None => "It follows the rules alone. Its speed was not tried.",
            };
            return vec![format!("Method: exact. A memoised search of {what}{cycles}. {evidence}")];
        };
        let kind = match shortcut.basis() {
            Basis::Proved => "proved. A rule that was guessed and then proved.",
            _ => {
                "fits. A rule that is NOT proved. Its bounds on sizes are those of the trial, and it is used past them too."
            }
        };
        vec![
            format!("Method: {kind} Positions of another kind are searched."),
            format!(
                "Rule: {}{}",
                shortcut.rule.text,
                if shortcut.is_of_sums { " The items are the parts of the sum." } else { "" }
            ),
            format!("Evidence: it {}.", shortcut.rule.standing()),
        ]
    }
}

fn no_rule(one_fits: bool) -> Error {
    match one_fits {
        true => {
            Error::invalid("no rule could be proved for this game, though one fits").with_remedy(Remedy::ExportRule)
        }
        false => Error::invalid("no rule was found that gives the judge's answers").with_remedy(Remedy::ExportSearch),
    }
}

/// Tries the exhaustive search, whose work is about that of a program's.
struct Probe<'a> {
    game: &'a mut dyn Game,
    options: &'a ExportOptions,
    steps: u64,
    budget: &'a Budget,
    samples: Vec<Start>,
}

impl Probe<'_> {
    fn allowance(&self) -> Result<Budget> {
        self.budget.child_of_steps(self.steps, Some(TIME_TO_SEARCH), Some(MEMORY_TO_SEARCH))
    }

    fn sample(&mut self, size: u64, mut rng: Rng, allowance: &Budget) -> Option<Start> {
        let start = self.game.as_sampler()?.sample(size, &mut rng, allowance).ok()?;
        Some(if start.player.index() == 0 { start.with_player(self.options.player) } else { start })
    }

    /// Says whether there are any.
    fn usual_samples(&mut self) -> Result<bool> {
        let allowance = self.allowance()?;
        for (size, seed) in
            USUAL_SIZES.into_iter().flat_map(|size| (0..SAMPLES_A_SIZE).map(move |seed| (size, size << 8 | seed)))
        {
            let sample = self.sample(size, Rng::seeded(seed), &allowance);
            self.samples.extend(sample);
        }
        let samples = std::mem::take(&mut self.samples);
        // Only the cycles that it meets matter here.
        let _ = self.solves(&samples);
        self.samples = samples;
        self.budget.check().map(|()| !self.samples.is_empty())
    }

    fn solves(&mut self, starts: &[Start]) -> Result<bool> {
        let allowance = self.allowance()?;
        match starts
            .iter()
            .try_for_each(|start| allowance.check().and_then(|()| self.game.evaluate(start, &allowance)).map(drop))
        {
            Err(error) if error.kind() == ErrorKind::Limit => self.budget.check().map(|()| false),
            solved => solved.map(|()| true),
        }
    }

    fn solves_large_samples(&mut self) -> Result<bool> {
        for size in LARGE_SIZES {
            for rng in [largest_choices(), Rng::seeded(size), Rng::seeded(size + 1)] {
                let sample = self.allowance().ok().and_then(|allowance| self.sample(size, rng, &allowance));
                if !sample.is_some_and(|sample| self.solves(&[sample]).unwrap_or(false)) {
                    return self.budget.check().map(|()| false);
                }
            }
        }
        Ok(true)
    }
}
