//! The store of canonical forms. Equal values have one index.
//!
//! A number plus ups plus a nimber is held as those three, and its options are listed only when something asks. Every
//! form also knows exactly which numbers lie below and above it, which settles most comparisons at once.

use grundy_budget::{Budget, Metered, Reservation};
use grundy_text::{Error, Result};
use hashbrown::{HashSet, HashTable};

use crate::dyadic::{BEYOND, Dyadic};

/// A value in the [`Forms`] that made it. Its options have lower indices, unless it is a number plus ups plus a nimber.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Form(pub u32);

impl Form {
    /// The game that is being simplified.
    pub(crate) const DRAFT: Self = Self(0);
    pub const ZERO: Self = Self(1);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    #[must_use]
    pub fn other(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }

    /// Two things in the order in which this side likes them, the worse first, if it likes the second.
    pub(crate) fn ranked<T>(self, worse: T, better: T) -> (T, T) {
        if self == Self::Left { (worse, better) } else { (better, worse) }
    }
}

/// A number, plus a multiple of up, plus a nimber.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Simple {
    pub number: Dyadic,
    pub ups: i64,
    pub star: u64,
}

impl Simple {
    pub fn is_number(self) -> bool {
        self.ups == 0 && self.star == 0
    }

    pub fn plus(self, other: Self) -> Result<Self> {
        let ups = self.ups.checked_add(other.ups).filter(|&ups| ups != i64::MIN);
        let ups = ups.ok_or_else(|| Error::limit("a value would have 2^63 ups or more"))?;
        Ok(Self { number: self.number.plus(other.number)?, ups, star: self.star ^ other.star })
    }

    pub fn negative(self) -> Self {
        Self { number: -self.number, ups: -self.ups, ..self }
    }

    /// Whether it is at least its number. One up is confused with star.
    pub fn is_not_below(ups: i128, star: u64) -> bool {
        ups > 1 || ups == 1 && star != 1 || ups == 0 && star == 0
    }
}

/// Which numbers a game can be compared with: it is at least `x` units if `2x < floor`, and at most that if `2x > ceiling`.
/// So these are twice its right and left stops, moved by one where the stop itself counts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bounds {
    pub floor: i128,
    pub ceiling: i128,
}

/// Where a list of Left's options lies, with Right's behind it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Listing {
    start: u32,
    counts: [u32; 2],
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Node {
    pub bounds: Bounds,
    /// With the number that its bounds tell.
    ups_and_star: Option<(i64, u64)>,
    listing: Option<Listing>,
    pub negative: Option<Form>,
    /// Whether it is at most the draft, and at least: twice the number of that draft, plus one if it is.
    pub beside_draft: [u32; 2],
}

pub struct Forms {
    pub(crate) nodes: Vec<Node>,
    options: Vec<Form>,
    simple: HashTable<Form>,
    /// What the games with these options came to, canonical or not.
    by_options: HashTable<(Listing, Form)>,
    pub(crate) draft: [Vec<Form>; 2],
    pub(crate) drafts: u32,
    /// Each is two indices, and whether the first is at most the second.
    pub(crate) comparisons: HashTable<u64>,
    pub(crate) open_comparisons: Vec<(Form, Form, u32)>,
    pub(crate) sums: HashTable<([Form; 2], Form)>,
    /// The pieces of a board keep adding up in the same few ways. These fit in the cache, where the nodes do not.
    pub(crate) recent_sums: Vec<([Form; 2], Form)>,
    pub(crate) memory: Reservation,
}

pub(crate) fn mix(word: u64) -> u64 {
    let product = u128::from(word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}

pub(crate) fn hash_of_simple(Simple { number, ups, star }: Simple) -> u64 {
    [number.0 as u64, (number.0 >> 64) as u64, ups as u64, star].into_iter().fold(0, |hash, word| mix(hash ^ word))
}

fn hash_of_options([left, right]: [&[Form]; 2]) -> u64 {
    left.iter().chain(right).fold(left.len() as u64, |hash, option| mix(hash ^ u64::from(option.0) << 20))
}

fn listed(options: &[Form], Listing { start, counts }: Listing) -> [&[Form]; 2] {
    options[start as usize..][..(counts[0] + counts[1]) as usize].split_at(counts[0] as usize).into()
}

impl Node {
    pub fn simple(&self) -> Option<Simple> {
        self.ups_and_star.map(|(ups, star)| Simple { number: Dyadic(self.bounds.floor >> 1), ups, star })
    }
}

impl Default for Forms {
    fn default() -> Self {
        let (options, simple, by_options, draft, comparisons, open_comparisons, sums, recent_sums) = Default::default();
        let zero = Node { bounds: Bounds { floor: 1, ceiling: -1 }, ups_and_star: Some((0, 0)), ..Node::default() };
        let (nodes, memory) = (vec![Node::default(), zero], Reservation::new("the table of values"));
        Self {
            nodes,
            options,
            simple,
            by_options,
            draft,
            drafts: 0,
            comparisons,
            open_comparisons,
            sums,
            recent_sums,
            memory,
        }
    }
}

impl Forms {
    pub(crate) fn node(&self, form: Form) -> &Node {
        &self.nodes[form.0 as usize]
    }

    pub(crate) fn as_simple(&self, form: Form) -> Option<Simple> {
        self.node(form).simple()
    }

    pub(crate) fn is_number(&self, form: Form) -> bool {
        self.node(form).ups_and_star == Some((0, 0))
    }

    /// Where Left, moving first, brings the game to a number; and where Right does.
    pub fn stops(&self, form: Form) -> [Dyadic; 2] {
        let Bounds { floor, ceiling } = self.node(form).bounds;
        [Dyadic((ceiling + 1) >> 1), Dyadic(floor >> 1)]
    }

    fn add_node(&mut self, node: Node, budget: &Budget) -> Result<Form> {
        let index = u32::try_from(self.nodes.len()).ok().filter(|&index| index < 1 << 31);
        self.memory.push(&mut self.nodes, node, budget)?;
        index.map(Form).ok_or_else(|| Error::limit("there are more than 2 billion values"))
    }

    pub(crate) fn simple(&mut self, simple: Simple, budget: &Budget) -> Result<Form> {
        let hash = hash_of_simple(simple);
        if simple == Simple::default() {
            return Ok(Form::ZERO);
        } else if let Some(&known) = self.simple.find(hash, |&known| self.as_simple(known) == Some(simple)) {
            return Ok(known);
        }
        let (twice, ups) = (2 * simple.number.0, i128::from(simple.ups));
        let [above, below] = [ups, -ups].map(|ups| i128::from(Simple::is_not_below(ups, simple.star)));
        let (bounds, ups_and_star) =
            (Bounds { floor: twice + above, ceiling: twice - below }, Some((simple.ups, simple.star)));
        let form = self.add_node(Node { bounds, ups_and_star, ..Node::default() }, budget)?;
        let rehash = |known: &Form| self.nodes[known.0 as usize].simple().map_or(0, hash_of_simple);
        self.memory.make_table_room(&mut self.simple, rehash, budget)?;
        self.simple.insert_unique(hash, form, rehash);
        Ok(form)
    }

    pub fn nimber(&mut self, star: u64, budget: &Budget) -> Result<Form> {
        self.simple(Simple { star, ..Simple::default() }, budget)
    }

    pub(crate) fn number(&mut self, number: Dyadic, budget: &Budget) -> Result<Form> {
        self.simple(Simple { number, ..Simple::default() }, budget)
    }

    /// Left's and Right's, once they are [listed](Self::list). A number has none here, since no move in it matters.
    pub(crate) fn options(&self, form: Form) -> [&[Form]; 2] {
        match self.node(form).listing {
            Some(listing) => listed(&self.options, listing),
            None if form == Form::DRAFT => [&self.draft[0], &self.draft[1]],
            None => [&[], &[]],
        }
    }

    #[inline]
    pub(crate) fn list(&mut self, form: Form, budget: &Budget) -> Result<()> {
        match self.node(form) {
            node @ Node { listing: None, .. } if let Some(simple) = node.simple() => {
                self.list_simple(form, simple, budget)
            }
            _ => Ok(()),
        }
    }

    fn list_simple(&mut self, form: Form, Simple { number, ups, star }: Simple, budget: &Budget) -> Result<()> {
        let near = |ups: i64, star: u64| Simple { number, ups, star };
        let _memory = budget.reserve(if ups == 0 { star.saturating_mul(80) } else { 0 }, "the options of a nimber")?;
        let sides: [Vec<Simple>; 2] = match (ups.abs(), star) {
            (0, _) => [(); 2].map(|()| (0..star).map(|lower| near(0, lower)).collect()),
            (1, 1) => [vec![near(0, 0), near(0, 1)], vec![near(0, 0)]],
            _ => [vec![near(0, 0)], vec![near(ups - ups.signum(), star ^ 1)]],
        };
        let [own, others] =
            sides.map(|side| side.into_iter().map(|it| self.simple(it, budget)).collect::<Result<Vec<_>>>());
        let (own, others) = (own?, others?);
        let listing = self.store(if ups < 0 { [&others, &own] } else { [&own, &others] }, budget)?;
        self.nodes[form.0 as usize].listing = Some(listing);
        Ok(())
    }

    fn store(&mut self, [left, right]: [&[Form]; 2], budget: &Budget) -> Result<Listing> {
        let (start, count) = (self.options.len(), left.len() + right.len());
        u32::try_from(start + count).map_err(|_| Error::limit("the values have more than 4 billion options"))?;
        self.memory.make_room(&mut self.options, count, budget)?;
        self.options.extend(left.iter().chain(right));
        Ok(Listing { start: start as u32, counts: [left.len() as u32, right.len() as u32] })
    }

    /// The value of the game with these sorted options, if it has been met.
    pub(crate) fn known(&self, options: [&[Form]; 2]) -> Option<Form> {
        let found = self.by_options.find(hash_of_options(options), |&(it, _)| listed(&self.options, it) == options);
        found.map(|&(_, form)| form)
    }

    /// Notes that the game with these sorted options has the value `form`; or with `None`, that it is a new canonical form.
    pub(crate) fn remember(&mut self, options: [&[Form]; 2], form: Option<Form>, budget: &Budget) -> Result<Form> {
        let listing = self.store(options, budget)?;
        let node = || Node { bounds: self.bounds_of(options), listing: Some(listing), ..Node::default() };
        let form = match form {
            Some(form) => form,
            None => self.add_node(node(), budget)?,
        };
        let rehash = |&(listing, _): &(Listing, Form)| hash_of_options(listed(&self.options, listing));
        self.memory.make_table_room(&mut self.by_options, rehash, budget)?;
        self.by_options.insert_unique(hash_of_options(options), (listing, form), rehash);
        Ok(form)
    }

    /// Those of a game that is no number. It is at most `x` unless some option of Left's is at least `x`.
    pub(crate) fn bounds_of(&self, [left, right]: [&[Form]; 2]) -> Bounds {
        let floors = left.iter().map(|&option| self.node(option).bounds.floor - 1);
        let ceilings = right.iter().map(|&option| self.node(option).bounds.ceiling + 1);
        // A side with no option leaves room past the largest number, so that such a number is refused.
        let endless = 3 * BEYOND;
        Bounds { ceiling: floors.fold(-endless, i128::max), floor: ceilings.fold(endless, i128::min) }
    }

    /// The form and all below it, as far as `goes_on`, each after its options. A simple one's options are left out.
    pub(crate) fn below(&self, top: Form, goes_on: impl Fn(Form) -> bool, budget: &Budget) -> Result<Vec<Form>> {
        let (mut found, mut seen, mut memory) = (vec![top], HashSet::<Form>::from([top]), Reservation::new("a value"));
        let mut next = 0;
        while let Some(&form) = found.get(next) {
            budget.check()?;
            if self.as_simple(form).is_none() && goes_on(form) {
                found.extend(self.options(form).into_iter().flatten().filter(|&&option| seen.insert(option)));
                memory.resize(24 * found.len() as u64, budget)?;
            }
            next += 1;
        }
        found.sort_unstable();
        Ok(found)
    }

    pub fn negative(&mut self, top: Form, budget: &Budget) -> Result<Form> {
        if let Some(known) = self.node(top).negative {
            return Ok(known);
        }
        let mut negative = top;
        for form in self.below(top, |form| self.node(form).negative.is_none(), budget)? {
            negative = match (self.node(form).negative, self.as_simple(form)) {
                (Some(known), _) => known,
                (_, Some(simple)) => self.simple(simple.negative(), budget)?,
                _ => {
                    let [left, right] =
                        self.options(form).map(|side| side.iter().filter_map(|&it| self.node(it).negative).collect());
                    self.canonical(&mut [right, left], budget)?
                }
            };
            self.nodes[form.0 as usize].negative = Some(negative);
            self.nodes[negative.0 as usize].negative = Some(form);
        }
        Ok(negative)
    }
}
