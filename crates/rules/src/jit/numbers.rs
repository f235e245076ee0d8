//! Arithmetic, comparisons and truth.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self, InstBuilder};

use super::function::Translator;
use super::operation::SlowPath;
use super::values::{Item, LEN};
use crate::form::Prim::{self, *};
use crate::form::bounds::Interval;
use crate::form::types::Type;
use crate::form::{Operand, profile};
use crate::heap::{CHARACTER_WORDS, Kind, Text, Value, character};

/// Whether machine code handles every case of this primitive on ints, but for errors.
pub(super) fn is_inline(prim: Prim) -> bool {
    ordering(prim).is_some()
        || matches!(prim, Add | Sub | Mul | And | Or | Xor | AddInPlace | SubInPlace | MulInPlace)
        || matches!(prim, AndInPlace | OrInPlace | XorInPlace | Neg | Pos | Invert | Abs | AsInt | AsStep)
        || matches!(prim, AsSmall | Between | Before | Advance | Min | Max | BitCount | BitLength)
}

fn ordering(prim: Prim) -> Option<IntCC> {
    Some(match prim {
        Eq => IntCC::Equal,
        Lt => IntCC::SignedLessThan,
        Le => IntCC::SignedLessThanOrEqual,
        Gt => IntCC::SignedGreaterThan,
        Ge => IntCC::SignedGreaterThanOrEqual,
        _ => return None,
    })
}

impl Translator<'_, '_> {
    /// The item as a bare int; any other case is left to the runtime.
    pub fn int(&mut self, item: Item) -> ir::Value {
        match item {
            Item::Int(bare) => bare,
            Item::Bool(truth) => self.builder.ins().uextend(I64, truth),
            Item::Const(value) if let Some(n) = value.int() => self.number(n),
            _ => {
                let tagged = self.tagged(item);
                let is_small = self.masked(tagged, 1);
                self.guard(is_small);
                self.builder.ins().sshr_imm_s(tagged, 1)
            }
        }
    }

    fn without_overflow(&mut self, (result, overflowed): (ir::Value, ir::Value)) -> ir::Value {
        let (slow, next) = (self.slow_block(), self.builder.create_block());
        self.builder.ins().brif(overflowed, slow, &[], next, &[]);
        self.builder.seal_block(next);
        self.builder.switch_to_block(next);
        result
    }

    pub fn arithmetic(&mut self, prim: Prim) -> Option<SlowPath> {
        if !is_inline(prim) && !matches!(prim, Div | Mod | Shl | Shr | Pow | ToInt) {
            return None;
        }
        let mut items: Vec<_> = (0..prim.arity()).map(|index| self.operand(index)).collect();
        match (prim, items.last()?.constant()) {
            (Pow, Some(exponent)) if exponent == Value::small(2) => {}
            (ToInt, Some(Value::ABSENT)) if items[0].is_number() => drop(items.pop()),
            (Pow | ToInt, _) => return None,
            _ => {}
        }
        let certain = items.iter().all(|item| item.is_number());
        // `min` and `max` give a bool back as a bool.
        let suits = |kind| kind == Kind::Int || kind == Kind::Bool && !matches!(prim, Min | Max);
        let hopeless = items.iter().filter_map(|item| item.kind()).any(|kind| !suits(kind));
        if hopeless
            || !certain && (!self.may_see(profile::INT) || prim == Eq && !items.iter().any(|item| item.is_number()))
        {
            return None;
        }
        let ints: Vec<_> = items.iter().map(|&item| self.int(item)).collect();
        let (a, b) = (ints[0], ints[ints.len().min(2) - 1]);
        let result = match ordering(prim) {
            Some(test) => Item::Bool(self.builder.ins().icmp(test, a, b)),
            None if prim == Before => {
                let rises = self.compare(IntCC::SignedGreaterThan, ints[2], 0);
                let (low, high) = (self.builder.ins().select(rises, a, b), self.builder.ins().select(rises, b, a));
                Item::Bool(self.builder.ins().icmp(IntCC::SignedLessThan, low, high))
            }
            None => {
                let result = self.compute(prim, a, b, items.last()?.constant().and_then(Value::int));
                match self.result_type() {
                    Type::Int => Item::Int(result),
                    Type::Bool => Item::Bool(self.compare(IntCC::NotEqual, result, 0)),
                    _ => {
                        let (tagged, fits) = self.try_tag(result);
                        let is_small = |&operand: &Operand| self.int_bounds(operand).is_within(Interval::SMALL);
                        if !(matches!(prim, Min | Max | And | Or | Xor)
                            && self.instrs[self.at].operands.iter().all(is_small))
                        {
                            self.guard(fits);
                        }
                        Item::Tagged(tagged, None)
                    }
                }
            }
        };
        self.offer(result);
        Some(match certain {
            _ if self.instrs[self.at].gave_huge_int.get() => SlowPath::Often,
            true if is_inline(prim) && prim != Advance => SlowPath::ToFail,
            true => SlowPath::Rarely,
            false => self.beyond(profile::INT),
        })
    }

    /// An operand that was tagged is small on the fast path, or the runtime would have it.
    fn int_bounds(&self, operand: Operand) -> Interval {
        if self.types.of(operand).is_number() { self.bounds.of(operand) } else { Interval::SMALL }
    }

    /// `known` is the last operand, if it is a constant.
    fn compute(&mut self, prim: Prim, a: ir::Value, b: ir::Value, known: Option<i64>) -> ir::Value {
        let operands = &self.instrs[self.at].operands;
        let is_safe =
            matches!(&operands[..], &[a, b] if self.int_bounds(a).combine(prim, self.int_bounds(b)).is_some());
        let checked = match prim {
            Add | AddInPlace | Advance if is_safe => return self.builder.ins().iadd(a, b),
            Sub | SubInPlace if is_safe => return self.builder.ins().isub(a, b),
            Mul | MulInPlace if is_safe => return self.builder.ins().imul(a, b),
            // A counter is short of its stop, so one more step of 1 cannot overflow.
            Advance if matches!(known, Some(1 | -1)) => return self.builder.ins().iadd(a, b),
            Add | AddInPlace | Advance => self.builder.ins().sadd_overflow(a, b),
            Sub | SubInPlace => self.builder.ins().ssub_overflow(a, b),
            Mul | MulInPlace => self.builder.ins().smul_overflow(a, b),
            Pow => self.builder.ins().smul_overflow(a, a),
            Neg => (self.builder.ins().ineg(a), self.compare(IntCC::Equal, a, i64::MIN)),
            Abs => (self.builder.ins().iabs(a), self.compare(IntCC::Equal, a, i64::MIN)),
            AsStep => (a, self.compare(IntCC::Equal, a, 0)),
            And | AndInPlace => return self.builder.ins().band(a, b),
            Or | OrInPlace => return self.builder.ins().bor(a, b),
            Xor | XorInPlace => return self.builder.ins().bxor(a, b),
            Min => return self.builder.ins().smin(a, b),
            Max => return self.builder.ins().smax(a, b),
            Invert => return self.builder.ins().bnot(a),
            Div | Mod => return self.divide(prim, a, b, known),
            Shl | Shr => {
                if !self.int_bounds(operands[1]).is_within(Interval::SHIFT) {
                    self.require(IntCC::UnsignedLessThan, b, 64);
                }
                if prim == Shr {
                    return self.builder.ins().sshr(a, b);
                }
                let shifted = self.builder.ins().ishl(a, b);
                if is_safe {
                    return shifted;
                }
                let back = self.builder.ins().sshr(shifted, b);
                (shifted, self.builder.ins().icmp(IntCC::NotEqual, back, a))
            }
            BitCount | BitLength => {
                let size = self.builder.ins().iabs(a);
                if prim == BitCount {
                    return self.builder.ins().popcnt(size);
                }
                let (width, zeros) = (self.number(64), self.builder.ins().clz(size));
                return self.builder.ins().isub(width, zeros);
            }
            _ => return a,
        };
        self.without_overflow(checked)
    }

    /// Rounds down, as Python does. The runtime takes divisors below 1.
    fn divide(&mut self, prim: Prim, a: ir::Value, b: ir::Value, known: Option<i64>) -> ir::Value {
        match known {
            Some(divisor @ 1..) if divisor.count_ones() == 1 && prim == Mod => return self.masked(a, divisor - 1),
            Some(divisor @ 1..) if divisor.count_ones() == 1 => {
                return self.builder.ins().sshr_imm_s(a, i64::from(divisor.trailing_zeros()));
            }
            Some(1..) => {}
            _ => self.require(IntCC::SignedGreaterThan, b, 0),
        }
        // A negative number is divided as its complement, which is not negative.
        let sign = self.builder.ins().sshr_imm_s(a, 63);
        let size = self.builder.ins().bxor(a, sign);
        let quotient = match known {
            // Granlund and Montgomery's reciprocal, which is exact below 2^63.
            Some(divisor @ 1..) => {
                let bits = divisor.ilog2();
                let reciprocal = self.number((1u128 << (64 + bits)).div_ceil(divisor as u128) as i64);
                let high = self.builder.ins().umulhi(size, reciprocal);
                self.builder.ins().ushr_imm_s(high, i64::from(bits))
            }
            _ => self.builder.ins().udiv(size, b),
        };
        let quotient = self.builder.ins().bxor(quotient, sign);
        if prim == Div {
            return quotient;
        }
        let whole = self.builder.ins().imul(quotient, b);
        self.builder.ins().isub(a, whole)
    }

    /// `==` and `is`, where [`Self::arithmetic`] does not apply.
    pub fn equality(&mut self, prim: Prim) -> Option<SlowPath> {
        if !matches!(prim, Eq | Is) {
            return None;
        }
        let items = [self.operand(0), self.operand(1)];
        let has_one_word = |item: &Item| match item.constant() {
            Some(value) if value.is(Kind::Str) => matches!(value.text(), Text::Narrow([_])),
            Some(value) => !value.is_object() && (prim == Is || value.int().is_none()),
            None => false,
        };
        let [a, b] = items.map(|item| self.tagged(item));
        let same = self.builder.ins().icmp(IntCC::Equal, a, b);
        if items.iter().any(has_one_word) {
            self.offer(Item::Bool(same));
            return Some(SlowPath::Rarely);
        }
        if prim == Eq && self.equality_with_row(items) {
            return Some(SlowPath::Often);
        }
        // Small ints and single characters are equal only if their words are.
        let may_be_nan = prim == Eq && self.machine.has_floats;
        let mut decided = if may_be_nan { self.flag(false) } else { same };
        if self.may_see(profile::INT) {
            let both = self.builder.ins().band(a, b);
            let small = self.masked(both, 1);
            let small = self.compare(IntCC::NotEqual, small, 0);
            decided = self.builder.ins().bor(decided, small);
        }
        if self.may_see(profile::STR) {
            let [a, b] = [a, b].map(|word| self.plus(word, -(character(0).bits() as i64)));
            let further = self.builder.ins().umax(a, b);
            let tags = self.builder.ins().bor(a, b);
            let tags = self.builder.ins().ishl_imm_s(tags, 61);
            let further = self.builder.ins().bor(further, tags);
            let single = self.compare(IntCC::UnsignedLessThan, further, 256 * 8 * CHARACTER_WORDS as i64);
            decided = self.builder.ins().bor(decided, single);
        }
        self.guard(decided);
        self.offer(Item::Bool(same));
        Some(self.beyond(profile::INT))
    }

    /// The truth of the first operand, as a word or a byte that is 0 for false.
    pub fn truth(&mut self) -> ir::Value {
        let value = match self.operand(0) {
            Item::Const(value) if !value.is_object() => return self.flag(crate::heap::truth(value)),
            Item::Const(value) => self.word(value),
            Item::Int(bare) | Item::Bool(bare) => return bare,
            Item::Tagged(object, Some(Kind::Tuple | Kind::List | Kind::Str)) => return self.load(object, LEN),
            Item::Tagged(value, _) => value,
        };
        if !self.may_see(profile::ARRAY | profile::STR | profile::OTHER) {
            let (is_small, bare) = (self.masked(value, 1), self.plus(value, -1));
            return self.unless(is_small, bare, true, |this| {
                let truth = this.truth_by_runtime(SlowPath::Rarely);
                this.builder.ins().uextend(I64, truth)
            });
        }
        // The false words that are no objects are 1, 2 and 4; the only other so low is the int 1.
        const _: () = assert!(Value::ZERO.bits() == 1 && Value::NONE.bits() == 2 && Value::FALSE.bits() == 4);
        let (tag, high) = (self.masked(value, 7), self.compare(IntCC::UnsignedGreaterThan, value, 4));
        let is_one = self.compare(IntCC::Equal, value, Value::small(1).bits() as i64);
        let plain = self.builder.ins().bor(high, is_one);
        self.unless(tag, plain, false, |this| {
            let (kind, len) = (this.load_byte(value, 0), this.load(value, LEN));
            let counted_kinds = this.number((2 << Kind::Counter as u8) - 1 - (1 << Kind::Range as u8));
            let counted = this.builder.ins().ushr(counted_kinds, kind);
            let (counted, filled) = (this.masked(counted, 1), this.compare(IntCC::NotEqual, len, 0));
            this.unless(counted, filled, false, |this| this.truth_by_runtime(SlowPath::Often))
        })
    }

    fn truth_by_runtime(&mut self, how: SlowPath) -> ir::Value {
        let truth = self.through_runtime(how);
        let truth = self.tagged(truth);
        self.compare(IntCC::Equal, truth, Value::TRUE.bits() as i64)
    }
}
