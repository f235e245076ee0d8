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
    /// Whether a vertex lists only its children.
    is_directed: bool,
}

fn ints(items: &[Position]) -> Option<Vec<usize>> {
    items.iter().map(|item| if let Position::Int(int) = item { usize::try_from(*int).ok() } else { None }).collect()
}

fn neighbours(start: &Start, name: &str) -> Option<Vec<Vec<usize>>> {
    let Position::Tuple(rows) = start.settings.get(name)? else { return None };
    rows.iter().map(|row| if let Position::Tuple(items) = row { ints(items) } else { None }).collect()
}

/// The depths below the root, if no vertex can be reached in two ways.
fn depths(neighbours: &[Vec<usize>], root: usize) -> Option<Vec<i64>> {
    let (mut open, mut depths) = (vec![(root, root, 0)], Vec::new());
    let mut is_reached = vec![false; neighbours.len()];
    while let Some((vertex, parent, depth)) = open.pop() {
        if std::mem::replace(is_reached.get_mut(vertex)?, true) {
            return None;
        }
        depths.extend((depth > 0).then_some(depth));
        let children = neighbours[vertex].iter().filter(|&&next| next != parent || depth == 0);
        open.extend(children.map(|&child| (child, vertex, depth + 1)));
    }
    Some(depths)
}

fn vertex(number: usize) -> Position {
    Position::Int(number as i64)
}

impl<'a> OnTree<'a> {
    /// `None` unless every sample is a start on a tree, and has the same result with its vertices numbered anew.
    pub fn new(game: &'a mut dyn Game, name: &str, samples: &[Start], slice: &Budget) -> Option<Self> {
        let graphs: Vec<_> = samples.iter().map(|sample| neighbours(sample, name)).collect::<Option<_>>()?;
        let first = usize::from(graphs.iter().all(|rows| rows.first().is_some_and(Vec::is_empty)));
        let is_directed = graphs.iter().all(|rows| rows.iter().map(Vec::len).sum::<usize>() + first < rows.len());
        let starts =
            [TreeStart::Everywhere, TreeStart::Fixed(samples.first()?.parts.first()?.clone()), TreeStart::Root];
        let constant = TreeConstant { name: name.to_owned(), first, start: TreeStart::Root };
        let mut on_tree = OnTree { game, constant, is_directed };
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

    /// The other game's position on this many vertices, where the first is the root.
    fn position(&self, count: usize) -> Position {
        match &self.constant.start {
            TreeStart::Everywhere => Position::Set((self.constant.first..).take(count).map(vertex).collect()),
            TreeStart::Fixed(position) => position.clone(),
            TreeStart::Root => vertex(self.constant.first),
        }
    }

    fn tree_of(&self, start: &Start) -> Option<Position> {
        let (rows, first) = (neighbours(start, &self.constant.name)?, self.constant.first);
        let count = rows.len().checked_sub(first)?;
        let edges = count.checked_sub(1)? * if self.is_directed { 1 } else { 2 };
        let depths = match (&self.constant.start, &start.parts[..]) {
            _ if rows.iter().map(Vec::len).sum::<usize>() != edges => None,
            (TreeStart::Root, parts @ [_]) => depths(&rows, ints(parts)?[0]),
            (_, [only]) if *only == self.position(count) => depths(&rows, first).filter(|all| all.len() + 1 == count),
            _ => None,
        };
        Some(Schema::new(&[Field::Tree]).position(&Case { items: sorted_tree(&depths?), ..Case::default() }))
    }

    fn inner(&self, start: &Start) -> Result<Start> {
        let case = start.parts.iter().exactly_one().ok().and_then(|tree| Schema::new(&[Field::Tree]).case(tree));
        let (depths, first) = (case.ok_or_else(|| Error::invalid("a position is no tree"))?.items, self.constant.first);
        let (mut rows, mut path) = (vec![Vec::new(); first + 1], vec![first]);
        for &depth in &depths {
            path.truncate(depth as usize);
            let (parent, child) = (path[path.len() - 1], rows.len());
            rows[parent].push(vertex(child));
            rows.push(if self.is_directed { Vec::new() } else { vec![vertex(parent)] });
            path.push(child);
        }
        let mut inner = Start::at(self.position(depths.len() + 1)).with_player(start.player);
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
