//! Games whose cases bring a tree, as a constant that lists each vertex's neighbours or children.

use grundy_formula::{Case, Field, Schema, TreeConstant, TreeStart, sorted_tree};
use grundy_model::{
    Answer, Budget, Convention, Error, Explanation, Game, Goal, Move, Need, Position, Result, Rng, Sampler, Start,
    offers,
};
use itertools::Itertools;

/// The game in which a position is a tree, and stands for the start of another game on that tree.
pub struct OnTree<'a> {
    game: &'a mut dyn Game,
    pub constant: TreeConstant,
}

fn vertex(number: usize) -> Position {
    Position::Int(number as i64)
}

impl<'a> OnTree<'a> {
    /// `None` unless every sample is a start on a tree, and has the same result with its vertices numbered anew.
    pub fn new(game: &'a mut dyn Game, name: &str, samples: &[Start], slice: &Budget) -> Option<Self> {
        let graphs: Vec<_> =
            samples.iter().map(|sample| TreeConstant::neighbours(sample.settings.get(name)?)).collect::<Option<_>>()?;
        let first = usize::from(graphs.iter().all(|rows| rows.first().is_some_and(Vec::is_empty)));
        let is_directed = graphs.iter().all(|rows| rows.iter().map(Vec::len).sum::<usize>() + first < rows.len());
        let starts =
            [TreeStart::Everywhere, TreeStart::Fixed(samples.first()?.parts.first()?.clone()), TreeStart::Root];
        let constant = TreeConstant { name: name.to_owned(), first, start: TreeStart::Root, is_directed };
        let mut on_tree = OnTree { game, constant };
        let trees = starts.into_iter().find_map(|start| {
            on_tree.constant.start = start;
            samples.iter().map(|sample| on_tree.tree_of(sample)).collect::<Option<Vec<_>>>()
        })?;
        for (sample, tree) in samples.iter().zip(trees) {
            let own = on_tree.game.evaluate(sample, slice).ok()?;
            let renumbered = on_tree.inner(&Start::at(tree).with_player(sample.player)).ok()?;
            (on_tree.game.evaluate(&renumbered, slice).ok()? == own).then_some(())?;
        }
        Some(on_tree)
    }

    fn tree_of(&self, start: &Start) -> Option<Position> {
        let position = start.parts.iter().exactly_one().ok()?;
        let depths = self.constant.depths(start.settings.get(&self.constant.name)?, position)?;
        Some(Schema::new(&[Field::Tree]).position(&Case { items: sorted_tree(&depths), ..Case::default() }))
    }

    fn inner(&self, start: &Start) -> Result<Start> {
        let case = start.parts.iter().exactly_one().ok().and_then(|tree| Schema::new(&[Field::Tree]).case(tree));
        let (depths, first) = (case.ok_or_else(|| Error::invalid("a position is no tree"))?.items, self.constant.first);
        let (mut rows, mut path) = (vec![Vec::new(); first + 1], vec![first]);
        for &depth in &depths {
            path.truncate(depth as usize);
            let (parent, child) = (path[path.len() - 1], rows.len());
            rows[parent].push(vertex(child));
            rows.push(if self.constant.is_directed { Vec::new() } else { vec![vertex(parent)] });
            path.push(child);
        }
        let mut inner = Start::at(self.constant.position(depths.len() + 1)).with_player(start.player);
        inner
            .settings
            .insert(self.constant.name.clone(), Position::Tuple(rows.into_iter().map(Position::Tuple).collect()));
        Ok(inner)
    }
}

impl Game for OnTree<'_> {
    fn convention(&self) -> Convention {
        self.game.convention()
    }

    fn moves(&mut self, _: &Start, _: usize, _: &Budget) -> Result<Vec<Move>> {
        Err(Error::invalid("a move need not lead to the start on another tree"))
    }

    fn answer(&mut self, start: &Start, goal: Goal, budget: &Budget) -> Result<Answer> {
        let mut answer = self.game.answer(&self.inner(start)?, goal, budget)?;
        answer.best_move = None;
        Ok(answer)
    }

    fn explain(&mut self, start: &Start, need: Need, budget: &Budget) -> Result<Explanation> {
        self.game.explain(&self.inner(start)?, need, budget)
    }

    offers!(as_sampler: Sampler);
}

impl Sampler for OnTree<'_> {
    fn sample(&mut self, size: u64, rng: &mut Rng, budget: &Budget) -> Result<Start> {
        let sampler = self.game.as_sampler().ok_or_else(|| Error::invalid("the game has no samples"))?;
        let start = sampler.sample(size, rng, budget)?;
        self.tree_of(&start).map(Start::at).ok_or_else(|| Error::invalid("a sample is not on a tree"))
    }
}
