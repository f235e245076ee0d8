//! From any options to the canonical form: without dominated options, and with the reversible ones bypassed.

use grundy_budget::{Budget, Metered};
use grundy_text::Result;

use crate::dyadic::Dyadic;
use crate::forms::{Bounds, Form, Forms, Side, Simple};

/// What the canonical form does with an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Kept,
    /// The option at this place in the list is at least as good.
    Dominated(usize),
    /// The other side has this reply, which leaves it no worse off than the whole game did.
    Reversible(Form),
    /// The whole game is a number, which lies beyond the option.
    Passed,
    /// What replaces a reversible option is at least as good.
    Outdone,
}

impl Forms {
    /// The value of the game with these options for Left and for Right. The lists are left in any state.
    pub fn game(&mut self, options: &mut [Vec<Form>; 2], budget: &Budget) -> Result<Form> {
        budget.check().and_then(|()| budget.spend(1 + (options[0].len() + options[1].len()) as u64 / 2))?;
        let bounds @ Bounds { floor, ceiling } = self.bounds_of([&options[0], &options[1]]);
        // The simplicity theorem: some number is neither at most an option of Left's, nor at least one of Right's.
        if ceiling + 1 < floor {
            return self.number(Dyadic::simplest((ceiling >> 1) + 1, (floor - 1) >> 1)?, budget);
        }
        for (side, options) in Side::BOTH.into_iter().zip(&mut *options) {
            self.drop_dominated(side, options, budget)?;
        }
        if let Some(known) = self.known([&options[0], &options[1]]) {
            return Ok(known);
        }
        self.begin_draft(options, bounds);
        let mut has_changed = false;
        for (side, options) in Side::BOTH.into_iter().zip(&mut *options) {
            if self.bypass_reversible(side, options, budget)? {
                self.drop_dominated(side, options, budget)?;
                has_changed = true;
            }
        }
        let form = self.canonical(options, budget)?;
        let draft = std::mem::take(&mut self.draft);
        let noted = if has_changed { self.remember([&draft[0], &draft[1]], Some(form), budget) } else { Ok(form) };
        self.draft = draft;
        noted
    }

    fn begin_draft(&mut self, options: &[Vec<Form>; 2], bounds: Bounds) {
        self.draft.clone_from(options);
        self.nodes[0].bounds = bounds;
        self.drafts += 1;
        if self.drafts == 1 << 31 {
            self.nodes.iter_mut().for_each(|node| node.beside_draft = [0; 2]);
            self.drafts = 1;
        }
    }

    /// Leaves the others sorted.
    fn drop_dominated(&mut self, side: Side, options: &mut Vec<Form>, budget: &Budget) -> Result<()> {
        options.sort_unstable();
        options.dedup();
        // Nimbers are all confused, and there may be many.
        let is_nimber =
            |option: &Form| self.as_simple(*option).is_some_and(|it| it.ups == 0 && it.number == Dyadic::ZERO);
        if options.iter().all(is_nimber) {
            return Ok(());
        }
        let mut kept = 0;
        'options: for place in 0..options.len() {
            let (option, mut rival) = (options[place], 0);
            budget.check()?;
            while rival < kept {
                let (worse, better) = side.ranked(option, options[rival]);
                if self.is_at_most(worse, better, budget)? {
                    continue 'options;
                } else if self.is_at_most(better, worse, budget)? {
                    options.copy_within(rival + 1..kept, rival);
                    kept -= 1;
                } else {
                    rival += 1;
                }
            }
            options[kept] = option;
            kept += 1;
        }
        options.truncate(kept);
        Ok(())
    }

    /// The other side's reply that reverses an option of `whole`, if there is one.
    fn reversing(&mut self, whole: Form, side: Side, option: Form, budget: &Budget) -> Result<Option<Form>> {
        self.list(option, budget)?;
        for place in 0..self.options(option)[side.other() as usize].len() {
            let reply = self.options(option)[side.other() as usize][place];
            let (worse, better) = side.ranked(reply, whole);
            if self.is_at_most(worse, better, budget)? {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }

    /// Says whether any was. The options of a number that reverses one would all be dominated.
    fn bypass_reversible(&mut self, side: Side, options: &mut Vec<Form>, budget: &Budget) -> Result<bool> {
        let (mut place, mut bypassed) = (0, Vec::new());
        while let Some(&option) = options.get(place) {
            let Some(reply) = self.reversing(Form::DRAFT, side, option, budget)? else {
                place += 1;
                continue;
            };
            bypassed.push(options.swap_remove(place));
            self.list(reply, budget)?;
            for &further in self.options(reply)[side as usize] {
                budget.check()?;
                options.extend(Some(further).filter(|it| !options.contains(it) && !bypassed.contains(it)));
            }
        }
        Ok(!bypassed.is_empty())
    }

    /// The form with these options, which must be canonical and no number's.
    pub(crate) fn canonical(&mut self, options: &mut [Vec<Form>; 2], budget: &Budget) -> Result<Form> {
        options.iter_mut().for_each(|side| side.sort_unstable());
        let options = [&options[0][..], &options[1][..]];
        if let Some(known) = self.known(options) {
            return Ok(known);
        }
        let [left, right] =
            options.map(|side| side.iter().map(|&option| self.as_simple(option)).collect::<Option<Vec<_>>>());
        let simple = left.zip(right).map_or(Ok(None), |(left, right)| simple_with(&left, &right))?;
        let simple = simple.map(|simple| self.simple(simple, budget)).transpose()?;
        self.remember(options, simple, budget)
    }

    /// What becomes of each of one side's options in the canonical form `whole` of their game.
    pub fn fates(&mut self, whole: Form, side: Side, options: &[Form], budget: &Budget) -> Result<Vec<Fate>> {
        let mut best = options.to_vec();
        self.drop_dominated(side, &mut best, budget)?;
        self.list(whole, budget)?;
        let mut fates = Vec::new();
        for (place, &option) in options.iter().enumerate() {
            let mut rival = None;
            for &other in &best {
                let (worse, better) = side.ranked(option, other);
                rival = rival.or(self.is_at_most(worse, better, budget)?.then_some(other));
            }
            fates.push(match options.iter().position(|&other| Some(other) == rival) {
                Some(first) if first != place => Fate::Dominated(first),
                _ if self.is_number(whole) => Fate::Passed,
                _ if self.options(whole)[side as usize].contains(&option) => Fate::Kept,
                _ => self.reversing(whole, side, option, budget)?.map_or(Fate::Outdone, Fate::Reversible),
            });
        }
        Ok(fates)
    }
}

/// The number plus ups plus nimber that has these canonical options.
fn simple_with(left: &[Simple], right: &[Simple]) -> Result<Option<Simple>> {
    let Some(&Simple { number, .. }) = left.first() else { return Ok(None) };
    if left.iter().chain(right).any(|option| option.number != number) {
        return Ok(None);
    }
    let is_run_of_nimbers = |side: &[Simple]| side.iter().all(|it| it.ups == 0 && it.star < side.len() as u64);
    let step = |ups| Simple { number: Dyadic::ZERO, ups, star: 1 };
    match (left, right) {
        _ if left.len() == right.len() && is_run_of_nimbers(left) && is_run_of_nimbers(right) => {
            Ok(Some(Simple { number, ups: 0, star: left.len() as u64 }))
        }
        ([_, _], [only]) if is_run_of_nimbers(left) && only.is_number() => only.plus(step(1)).map(Some),
        ([only], [_, _]) if is_run_of_nimbers(right) && only.is_number() => only.plus(step(-1)).map(Some),
        ([own], [other]) if own.is_number() && other.ups >= 0 => other.plus(step(1)).map(Some),
        ([other], [own]) if own.is_number() && other.ups <= 0 => other.plus(step(-1)).map(Some),
        _ => Ok(None),
    }
}
