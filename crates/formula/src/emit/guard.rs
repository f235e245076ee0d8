//! A formula as Python that first tests whether it may be used.

use grundy_model::python_literal;
use grundy_text::joined;

use super::source::{indented, python_function, with_python_library};
use crate::conditions::{Conditions, Sequences};
use crate::expr::{LARGEST_INPUT, Var};
use crate::formula::{About, Formula};
use crate::schema::{Field, Schema, Strings};
use crate::trees::{TreeConstant, TreeStart};

/// Source that defines `by_rule(position, player)`. That gives the Grundy value or the score, or else -1 for a loss and
/// 1 for a win. It gives `None` where [`Conditions::hold`] is false. The rule's constants are top-level names.
pub fn guarded_source(formula: &Formula, conditions: &Conditions) -> String {
    let (schema, mut body) = (&formula.schema, Body::default());
    body.0
        .push(r#""""What the formula says, or None at a position of another kind than it was found on.""""#.to_owned());
    body.require(conditions.player.map(|player| format!("player == {}", player.index())));
    let given = joined(["position"].into_iter().chain(schema.constant_names().map(String::as_str)), ", ");
    match &schema.tree_constant {
        Some(tree) => body.require_tree(tree, conditions),
        None => body.require_fields(schema, conditions, &given),
    }
    let call = format!("{}({given})", formula.about.name());
    body.0.push(if formula.about == About::SecondWins {
        format!("return -1 if {call} else 1")
    } else {
        format!("return {call}")
    });
    let guard = format!("def by_rule(position, player):\n{}", joined(indented(body.0), "\n"));
    with_python_library(format!("{}\n\n\n{guard}", python_function(formula)))
}

#[derive(Default)]
struct Body(Vec<String>);

fn number(value: i64) -> String {
    if value == LARGEST_INPUT { "10**18".to_owned() } else { value.to_string() }
}

fn length_tests(length: &str, Sequences { shortest, length_step, .. }: &Sequences) -> Vec<String> {
    match length_step {
        0 => vec![format!("{length} == {shortest}")],
        _ => {
            let least = (*shortest > 0).then(|| format!("{length} >= {shortest}"));
            least
                .into_iter()
                .chain((*length_step > 1).then(|| format!("({length}) % {length_step} == {}", shortest % length_step)))
                .collect()
        }
    }
}

impl Body {
    fn require(&mut self, tests: impl IntoIterator<Item = String>) {
        let tests = joined(tests, " and ");
        if !tests.is_empty() {
            self.0.extend([format!("if not ({tests}):"), "    return None".to_owned()]);
        }
    }

    fn require_tree(
        &mut self,
        TreeConstant { name, first, start, is_directed }: &TreeConstant,
        conditions: &Conditions,
    ) {
        self.0.push(format!("count = len({name}) - {first}"));
        let arcs = if *is_directed { "count - 1" } else { "2 * (count - 1)" };
        let whole = format!("is_tree({name}, {first}, count, {arcs})");
        self.require(match start {
            TreeStart::Root => {
                [format!("is_between(position, 0, len({name}) - 1)"), format!("is_tree({name}, position, 1, {arcs})")]
            }
            TreeStart::Everywhere => [format!("position == frozenset(range({first}, len({name})))"), whole],
            TreeStart::Fixed(position) => [format!("position == {}", python_literal(position)), whole],
        });
        let edges = if *start == TreeStart::Root {
            format!("len(depths_from({name}, position))")
        } else {
            "count - 1".to_owned()
        };
        self.require(conditions.sequences.iter().flat_map(|sequences| length_tests(&edges, sequences)));
    }

    fn require_fields(&mut self, schema: &Schema, conditions: &Conditions, given: &str) {
        // The constants follow the position as further fields.
        let (whole, skipped) = if schema.constants.is_empty() { ("position", 0) } else { ("fields", 1) };
        self.0.extend((skipped > 0).then(|| format!("fields = {given}")));
        self.require(schema.tuples().into_iter().skip(skipped).map(|(path, size)| {
            format!("is_tuple_of({whole}{}, {size})", joined(path.iter().map(|index| format!("[{index}]")), ""))
        }));
        if let Some(strings) = schema.strings {
            let count = if let Strings::Exactly(count) = strings {
                format!("len(position) == {count}")
            } else {
                "position".to_owned()
            };
            let each = r#"all(isinstance(s, str) and "\n" not in s for s in position)"#.to_owned();
            self.require(["isinstance(position, tuple)".to_owned(), count, each]);
        }
        self.0.push(format!(
            "{} = {}",
            schema.pattern(),
            if schema.strings.is_some() { r#""\n".join(position)"# } else { whole }
        ));
        let name = |place| schema.name_of(Var::Number(place));
        let numbers = schema.fields().iter().filter(|field| field.is_number()).enumerate();
        let optional = numbers.filter(|(_, field)| **field == Field::Optional).map(|(place, _)| name(place));
        self.0.extend(optional.map(|name| format!("{name} = -1 if {name} is None else {name}")));
        let bounds = conditions.bounds.iter().enumerate();
        self.require(
            bounds.map(|(place, &(low, high))| format!("is_between({}, {low}, {})", name(place), number(high))),
        );
        self.require(conditions.ordered.iter().map(|&(less, more)| format!("{} <= {}", name(less), name(more))));
        if let Some((field, sequences)) = schema.sequence().zip(conditions.sequences.as_ref()) {
            self.require_sequence(field, sequences);
        }
    }

    fn require_sequence(&mut self, field: Field, sequences: &Sequences) {
        let (lowest, alphabet) = (sequences.lowest_item, sequences.alphabet.as_ref());
        match field {
            Field::Tree => {
                self.require(["is_nested(items)".to_owned()]);
                return self.require(length_tests("len(depths_of(items))", sequences));
            }
            Field::Text => {
                let letters =
                    alphabet.map(|codes| codes.iter().map(|&code| char::from(code as u8)).collect::<String>());
                let letters = letters.map(|letters| format!("not s.strip({})", python_literal(&letters.into())));
                self.require(["isinstance(s, str)".to_owned()].into_iter().chain(letters));
                return self.require(length_tests("len(s)", sequences));
            }
            Field::Set => self.require(["isinstance(items, frozenset)".to_owned()]),
            _ => self.require(["isinstance(items, tuple)".to_owned()]),
        }
        self.require(length_tests("len(items)", sequences));
        let highest = if sequences.are_dense { format!("{lowest} + len(items) - 1") } else { number(LARGEST_INPUT) };
        let marks = alphabet.map(|marks| format!(" and item in [{}]", joined(marks, ", "))).unwrap_or_default();
        self.require([format!("all(is_between(item, {lowest}, {highest}){marks} for item in items)")]);
        let orders = [
            (sequences.never_fall, "list(items) == sorted(items)"),
            (sequences.never_rise, "list(items) == sorted(items, reverse=True)"),
            (sequences.all_differ, "len(set(items)) == len(items)"),
        ];
        self.require(orders.into_iter().filter(|order| order.0).map(|order| order.1.to_owned()));
    }
}
