//! A rooted tree is the tuple of its subtrees, or the depths of its vertices below the root, each before its children.

use grundy_model::{Position, View};

/// A constant that lists the neighbours, or the children, of each vertex.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TreeConstant {
    pub name: String,
    /// The lowest vertex, 0 or 1. It is the root, unless the position is.
    pub first: usize,
    pub start: TreeStart,
    /// Whether a vertex lists only its children.
    pub is_directed: bool,
}

/// The position at which a game on a tree starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TreeStart {
    /// The set of all vertices.
    Everywhere,
    Fixed(Position),
    Root,
}

fn vertices(items: &[Position]) -> Option<Vec<usize>> {
    items.iter().map(|item| if let Position::Int(int) = item { usize::try_from(*int).ok() } else { None }).collect()
}

/// The depths below the root, if no vertex can be reached in two ways.
fn depths_from(neighbours: &[Vec<usize>], root: usize) -> Option<Vec<i64>> {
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

impl TreeConstant {
    /// A constant's value as the vertices that each vertex lists.
    pub fn neighbours(value: &Position) -> Option<Vec<Vec<usize>>> {
        let Position::Tuple(rows) = value else { return None };
        rows.iter().map(|row| if let Position::Tuple(items) = row { vertices(items) } else { None }).collect()
    }

    /// The game's position on a tree of this many vertices, where the first is the root.
    pub fn position(&self, count: usize) -> Position {
        match &self.start {
            TreeStart::Everywhere => Position::Set((self.first as i64..).take(count).map(Position::Int).collect()),
            TreeStart::Fixed(position) => position.clone(),
            TreeStart::Root => Position::Int(self.first as i64),
        }
    }

    /// The tree's depths, if the constant's `value` is a tree and `position` is a start on it.
    pub fn depths(&self, value: &Position, position: &Position) -> Option<Vec<i64>> {
        let rows = Self::neighbours(value)?;
        let count = rows.len().checked_sub(self.first)?;
        let arcs = count.checked_sub(1)? * if self.is_directed { 1 } else { 2 };
        let is_start = match (&self.start, position) {
            (TreeStart::Everywhere, Position::Set(all)) => {
                all.len() == count && vertices(all)?.iter().all(|vertex| (self.first..rows.len()).contains(vertex))
            }
            _ => *position == self.position(count),
        };
        match self.start {
            _ if rows.iter().map(Vec::len).sum::<usize>() != arcs => None,
            TreeStart::Root => depths_from(&rows, vertices(std::slice::from_ref(position))?[0]),
            _ => depths_from(&rows, self.first).filter(|all| is_start && all.len() + 1 == count),
        }
    }

    pub(crate) fn describe(&self) -> String {
        let TreeConstant { name, first, start, .. } = self;
        let position = match start {
            TreeStart::Everywhere => "the set of all its vertices".to_owned(),
            TreeStart::Fixed(position) => position.to_string(),
            TreeStart::Root => return format!("{name} is a tree, and the position is its root"),
        };
        format!("{name} is a tree with the root {first}, and the position is {position}")
    }
}

pub(crate) fn depths(tree: &Position) -> Option<Vec<i64>> {
    let View::Tuple(children) = tree.view() else { return None };
    let (mut open, mut depths) = (vec![children], Vec::new());
    while let Some(siblings) = open.last_mut() {
        match siblings.next() {
            None => drop(open.pop()),
            Some(View::Tuple(children)) => {
                depths.push(open.len() as i64);
                open.push(children);
            }
            Some(_) => return None,
        }
    }
    Some(depths)
}

/// What `value` gives for each child of the root, where it takes what it has given for a vertex's children.
pub(crate) fn branches<T>(depths: &[i64], mut value: impl FnMut(Vec<T>) -> T) -> Vec<T> {
    let deepest = depths.iter().max().map_or(0, |&deepest| deepest as usize);
    let mut waiting: Vec<Vec<T>> = (0..deepest + 2).map(|_| Vec::new()).collect();
    for &depth in depths.iter().rev() {
        let children = std::mem::take(&mut waiting[depth as usize + 1]).into_iter().rev().collect();
        waiting[depth as usize].push(value(children));
    }
    waiting.swap_remove(1).into_iter().rev().collect()
}

pub(crate) fn position(depths: &[i64]) -> Position {
    Position::Tuple(branches(depths, Position::Tuple))
}

/// The most edges on a path.
pub(crate) fn diameter(depths: &[i64]) -> i64 {
    let mut longest = 0;
    let mut height = |mut heights: Vec<i64>| {
        heights.sort_unstable();
        longest = longest.max(heights.iter().rev().take(2).sum());
        heights.last().unwrap_or(&0) + 1
    };
    let heights = branches(depths, &mut height);
    height(heights);
    longest
}

/// The same tree with every vertex's children in the order in which Python sorts them.
pub fn sorted_tree(depths: &[i64]) -> Vec<i64> {
    let below = |mut children: Vec<Vec<i64>>| {
        children.sort();
        children.concat().into_iter().map(|depth| depth + 1).collect::<Vec<_>>()
    };
    below(branches(depths, |children| [vec![0], below(children)].concat()))
}
