//! A rooted tree is the tuple of its subtrees, or the depths of its vertices below the root, each before its children.

use grundy_model::Position;

/// A constant that lists the neighbours, or the children, of each vertex.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TreeConstant {
    pub name: String,
    /// The lowest vertex, 0 or 1. It is the root, unless the position is.
    pub first: usize,
    pub start: TreeStart,
}

/// The position at which a game on a tree starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TreeStart {
    /// The set of all vertices.
    Everywhere,
    Fixed(Position),
    Root,
}

impl TreeConstant {
    pub(crate) fn describe(&self) -> String {
        let TreeConstant { name, first, start } = self;
        let position = match start {
            TreeStart::Everywhere => "the set of all its vertices".to_owned(),
            TreeStart::Fixed(position) => position.to_string(),
            TreeStart::Root => return format!("{name} is a tree, and the position is its root"),
        };
        format!("{name} is a tree with the root {first}, and the position is {position}")
    }
}

pub(crate) fn depths(tree: &Position) -> Option<Vec<i64>> {
    let (mut open, mut depths) = (vec![(tree, 0)], Vec::new());
    while let Some((vertex, depth)) = open.pop() {
        let Position::Tuple(children) = vertex else { return None };
        depths.extend((depth > 0).then_some(depth));
        open.extend(children.iter().rev().map(|child| (child, depth + 1)));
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
