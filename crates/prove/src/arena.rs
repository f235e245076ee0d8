//! A set of positions that holds the region, and that no move leaves.

use grundy_logic::track::{self, FIELDS, MOST_PARTS, PARTS};
use grundy_logic::{Logic, Number, Set};
use grundy_model::{Budget, Domain, Error, ErrorKind, Game, Position, Relation, Result, Start};

use crate::decide::Task;
use crate::region::Region;

/// How many moves on from a set it is worth looking for one that is closed.
const WIDENINGS: usize = 5;
/// How far below 0 the moves of a game may lead, as those of `yield n - 3` do.
const DEEPEST: i128 = 1 << 12;

pub(crate) struct Arena<'a> {
    /// The closed set.
    pub domain: Domain<'a>,
    pub region: Set,
    /// The moves from the closed set: those of the player asked about, and in a partizan game then the other's.
    pub sides: Vec<Relation>,
    /// Each position beside every part that a move of either side leaves, on the tracks of the first part.
    pub steps: Set,
}

/// The region itself, then with some fields from 0, then with room above, and then below 0.
fn surroundings(region: &Region) -> Vec<Region> {
    let raised = region.bounds.iter().filter(|bounds| bounds.0 > 0).count().min(4);
    let mut choices: Vec<u32> = (0..1 << raised).collect();
    choices.sort_by_key(|choice| choice.count_ones());
    let mut all = vec![region.clone()];
    for choice in choices {
        let mut lower = Region { ordered: Vec::new(), ..region.clone() };
        let raised = lower.bounds.iter_mut().filter(|bounds| bounds.0 > 0).enumerate();
        raised.filter(|(index, _)| choice >> (index % 4) & 1 == 1).for_each(|(_, bounds)| bounds.0 = 0);
        all.extend((choice != 0 || !region.ordered.is_empty()).then_some(lower));
    }
    let most = 4 * region.largest().max(16);
    let higher =
        |lower: &Region| Region { bounds: lower.bounds.iter().map(|it| (it.0, most)).collect(), ..lower.clone() };
    all.extend(all.iter().map(higher).collect::<Vec<_>>());
    all.push(Region {
        bounds: vec![(region.least().min(0) - DEEPEST, most); region.bounds.len()],
        ..all[all.len() - 1].clone()
    });
    all
}

impl<'a> Arena<'a> {
    pub fn find(game: &mut dyn Game, task: &'a Task, logic: &mut Logic, budget: &Budget) -> Result<Arena<'a>> {
        let mut complaint = None;
        for (index, around) in surroundings(&task.region).iter().enumerate() {
            let origin = around.least().min(0);
            // A track would silently hold only a part of the region, and a proof would be about that part.
            if task.region.largest() - origin >= logic.capacity() {
                complaint
                    .get_or_insert(Error::invalid("the range and its surroundings need more bits than a proof has"));
                continue;
            }
            let (region, set) = (task.region.domain(logic, origin)?, around.domain(logic, origin)?.set);
            let mut arena = match Arena::read(game, task, logic, Domain { set, ..region }, region.set, budget) {
                Err(error) if index > 0 && error.kind() == ErrorKind::Invalid => {
                    complaint
                        .get_or_insert(error.with_note("moves lead out of the range, and the proof must follow them"));
                    continue;
                }
                arena => arena?,
            };
            let failing = arena.any(logic, |side| side.failing);
            let sound = logic.and(arena.region, !failing);
            if !task.skips_errors || logic.is_empty(sound)? {
                arena.report_error(game, task, logic, arena.region, budget)?;
            }
            arena.region = sound;
            if arena.close(logic, &task.region, failing)? {
                return Ok(arena);
            }
            let reached = arena.followers(logic, sound);
            complaint = complaint.or(arena.report_error(game, task, logic, reached, budget).err());
        }
        budget.check()?;
        Err(complaint.unwrap_or_else(|| {
            Error::invalid("moves lead further and further out of the range, so play may never end")
        }))
    }

    fn read(
        game: &mut dyn Game,
        task: &Task,
        logic: &mut Logic,
        domain: Domain<'a>,
        region: Set,
        budget: &Budget,
    ) -> Result<Self> {
        let players = [task.player, task.player.other()].into_iter().take(1 + usize::from(game.convention().partizan));
        let rules = game.as_relations().ok_or_else(|| Error::invalid("a proof needs a rule file"))?;
        let sides = players.map(|player| rules.relation(logic, &domain, player, budget)).collect::<Result<Vec<_>>>()?;
        let mut steps = Set::NONE;
        for (side, count) in itertools::iproduct!(&sides, 1..=MOST_PARTS) {
            for part in (0..count).map(track::part) {
                let step = logic.exists(PARTS.start..part.start, side.to_parts[count], Set::ALL);
                let step = logic.exists(part.end..PARTS.end, step, Set::ALL);
                let step = logic.renamed(step, part, PARTS.start);
                steps = logic.or(steps, step);
            }
        }
        Ok(Arena { domain, region, sides, steps })
    }

    /// The positions of the domain that are in this set for either side.
    pub fn any(&self, logic: &mut Logic, of: impl Fn(&Relation) -> Set) -> Set {
        let any = self.sides.iter().fold(Set::NONE, |any, side| logic.or(any, of(side)));
        logic.and(any, self.domain.set)
    }

    fn followers(&self, logic: &mut Logic, set: Set) -> Set {
        let parts = logic.exists(FIELDS, set, self.steps);
        logic.renamed(parts, track::part(0), FIELDS.start)
    }

    /// Fails with the error of the smallest position in a set at which the rules raise one.
    fn report_error(
        &self,
        game: &mut dyn Game,
        task: &Task,
        logic: &mut Logic,
        among: Set,
        budget: &Budget,
    ) -> Result<()> {
        for (side, player) in self.sides.iter().zip([task.player, task.player.other()]) {
            let failing = logic.and(among, side.failing);
            if let Some(position) = self.smallest(logic, failing)? {
                let fallback = Error::invalid(format!("the rules raise an error at {position}"));
                let error = game.moves(&Start::at(position).with_player(player), 1 << 16, budget).err();
                let error = error.filter(|error| error.kind() == ErrorKind::Invalid).unwrap_or(fallback);
                return Err(error
                    .with_note("a proof needs the moves of every position in its range, and of all that they reach"));
            }
        }
        Ok(())
    }

    /// Narrows the domain to a closed set, and says whether it found one.
    fn close(&mut self, logic: &mut Logic, region: &Region, failing: Set) -> Result<bool> {
        let escaping = self.any(logic, |side| side.escaping);
        let unsafe_positions = logic.or(failing, escaping);
        let safe = logic.and(self.domain.set, !unsafe_positions);
        let fields = self.domain.fields()?;
        let sum = fields.iter().try_fold(Number::default(), |sum, field| sum.plus(field))?;
        let is_light = logic.at_most(&sum, &Number::constant(region.bounds.iter().map(|bounds| bounds.1).sum())?)?;
        let light = logic.and(safe, is_light);
        for start in [Set::NONE, light, safe] {
            let mut set = logic.or(start, self.region);
            for _ in 0..WIDENINGS {
                if !logic.is_subset(set, safe)? {
                    break;
                }
                let followers = self.followers(logic, set);
                if logic.is_subset(followers, set)? {
                    self.narrow_to(logic, set);
                    return Ok(true);
                }
                set = logic.or(set, followers);
            }
        }
        Ok(false)
    }

    fn narrow_to(&mut self, logic: &mut Logic, closed: Set) {
        self.domain.set = closed;
        let moves = self.sides.iter_mut().flat_map(|side| &mut side.to_parts);
        moves.chain([&mut self.steps]).for_each(|set| *set = logic.and(*set, closed));
    }

    pub fn position(&self, tracks: &[i128]) -> Position {
        self.domain.shape.position(&mut tracks.iter().map(|value| value + self.domain.origin))
    }

    pub fn smallest(&self, logic: &Logic, set: Set) -> Result<Option<Position>> {
        Ok(logic.smallest(set)?.map(|tracks| self.position(&tracks)))
    }
}
