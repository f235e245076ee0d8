//! Calls and generators, on a stack that grows as far as the memory limit allows.
//!
//! A rule file's calls are native calls, so that compiled code pays nothing extra for one. Each compares the stack
//! pointer with a limit, and moves to a new segment, charged to the budget, rather than overflow.

use std::ptr;
use std::sync::atomic::AtomicBool;

use grundy_budget::Metered;
use grundy_model::Budget;
use grundy_text::counted;

use super::{Machine, Outcome};
use crate::form::{Code, FIRST_PARAMETER, FunctionId, GENERATOR};
use crate::heap::{Kind, Roots, Value};
use crate::syntax::{DefaultValue, Function, PRELUDE};

/// Stack that the runtime may use between two calls of the rule file's functions.
const RED_ZONE: usize = 192 << 10;
const SEGMENT: usize = 4 << 20;
/// Register files up to this size are small beside the native frames of the call, which are counted.
const UNCOUNTED_REGISTERS: usize = 32;
const SPARE_FILES: usize = 16;

/// In a generator's first item, in place of where it resumes.
pub(crate) const RUNNING: Value = Value::small(-1);
pub(crate) const FINISHED: Value = Value::small(-2);

/// The state of the calls in progress.
pub(crate) struct Stack {
    pub roots: *mut Roots,
    /// A function that starts below this address must move to a new segment.
    pub limit: usize,
    pub stop: *const AtomicBool,
    /// Above 0 while the runtime holds values that no root does, which rules out collecting.
    pinned: u32,
    /// Register files for the interpreters to use again.
    spare: Vec<Vec<Value>>,
}

// SAFETY: `roots` is null between sessions, and `stop` points into the machine's own budget.
unsafe impl Send for Stack {}

#[inline(always)]
fn stack_pointer() -> usize {
    let marker = 0u8;
    ptr::from_ref(std::hint::black_box(&marker)).addr()
}

#[inline]
fn stack_limit() -> usize {
    stack_pointer().saturating_sub(stacker::remaining_stack().unwrap_or(0)) + RED_ZONE
}

/// Fills an interpreted call's registers from its frame or its generator, and says where it goes on.
#[inline]
pub(super) fn enter(code: &Code, frame: &[Value], registers: &mut [Value]) -> usize {
    if !code.is_generator {
        registers[..frame.len()].copy_from_slice(frame);
        return 0;
    }
    let generator = frame[GENERATOR as usize];
    let start = generator.item(0).stored_int() as usize;
    generator.set_item(0, RUNNING);
    code.saved.iter().zip(generator.iter().skip(1)).for_each(|(&reg, value)| registers[reg as usize] = value);
    registers[GENERATOR as usize] = generator;
    start
}

impl Stack {
    /// An empty one.
    #[inline]
    pub(super) fn register_file(&mut self) -> Vec<Value> {
        self.spare.pop().unwrap_or_default()
    }

    #[inline]
    pub(super) fn put_back(&mut self, mut file: Vec<Value>) {
        if self.spare.len() < SPARE_FILES {
            file.clear();
            self.spare.push(file);
        }
    }

    pub(super) fn new() -> Stack {
        Stack { roots: ptr::null_mut(), limit: 0, stop: ptr::null(), pinned: 0, spare: Vec::new() }
    }

    #[inline]
    pub(super) fn has_room(&self) -> bool {
        stack_pointer() >= self.limit
    }

    #[inline]
    pub(super) fn begin(&mut self, budget: &Budget) {
        (self.roots, self.pinned, self.limit, self.stop) = (ptr::null_mut(), 0, stack_limit(), budget.stop_flag());
    }
}

impl Machine {
    /// Keeps `values` alive and up to date while `work` runs.
    pub fn with_roots<T>(&mut self, values: &mut [Value], work: impl FnOnce(&mut Machine) -> Outcome<T>) -> Outcome<T> {
        let mut link = Roots { previous: self.stack.roots, len: values.len(), values: values.as_mut_ptr() };
        let previous = std::mem::replace(&mut self.stack.roots, &raw mut link);
        let outcome = super::guarded(self, work);
        self.stack.roots = previous;
        outcome
    }

    /// Runs the rule file's code from inside an operation, whose values must stay where they are.
    pub fn pinned<T>(&mut self, work: impl FnOnce(&mut Machine) -> Outcome<T>) -> Outcome<T> {
        self.stack.pinned += 1;
        let outcome = work(self);
        self.stack.pinned -= 1;
        outcome
    }

    #[inline]
    pub fn needs_poll(&self) -> bool {
        self.heap.wants_collection || self.tick().is_err()
    }

    pub fn poll(&mut self) -> Outcome<()> {
        self.tick()?;
        if !self.heap.wants_collection || self.stack.pinned > 0 {
            return Ok(());
        }
        self.collections += 1;
        self.positions.unpacked = Default::default();
        let globals = if self.frozen { &mut [][..] } else { &mut self.globals[..] };
        // SAFETY: each link was made by `with_roots` or by compiled code, whose calls are still open.
        unsafe { self.heap.collect(&mut self.copier, globals, self.stack.roots) }
    }

    /// Runs a function, or resumes a generator. `frame` holds its first registers.
    #[inline]
    pub fn run(&mut self, id: FunctionId, frame: &[Value]) -> Outcome {
        if !self.stack.has_room() {
            return self.on_new_segment(|machine| machine.run(id, frame));
        }
        self.run_in_tier(id, frame)
    }

    #[cold]
    #[inline(never)]
    pub(super) fn on_new_segment<T>(&mut self, work: impl FnOnce(&mut Machine) -> Outcome<T>) -> Outcome<T> {
        self.meter.charge(SEGMENT)?;
        let outer = self.stack.limit;
        let outcome = stacker::grow(SEGMENT, || {
            self.stack.limit = stack_limit();
            super::guarded(self, work)
        });
        self.stack.limit = outer;
        self.meter.refund(SEGMENT);
        outcome
    }

    /// Counts an interpreted call's registers against the budget while `work` runs.
    #[inline]
    pub fn with_frame_memory(&mut self, registers: usize, work: impl FnOnce(&mut Machine) -> Outcome) -> Outcome {
        if registers <= UNCOUNTED_REGISTERS {
            return work(self);
        }
        let bytes = registers * size_of::<Value>();
        self.meter.charge(bytes)?;
        let outcome = work(self);
        self.meter.refund(bytes);
        outcome
    }

    /// Calls a function whose frame is filled in; a generator function only makes its generator.
    pub fn invoke(&mut self, id: FunctionId, frame: &[Value]) -> Outcome {
        if !self.program.function(id).is_generator {
            return self.run(id, frame);
        }
        let generator = self.heap.closure(Kind::Generator, id, 1 + self.program.code(id).saved.len())?;
        // SAFETY: the generator is fresh, and nothing else happens before it is filled in.
        let items = unsafe { generator.items_mut() };
        items[0] = Value::ZERO;
        items[1..=frame.len()].copy_from_slice(frame);
        Ok(generator)
    }

    /// The generator's next item, or `ABSENT`.
    #[inline]
    pub fn resume(&mut self, generator: Value) -> Outcome {
        match generator.item(0) {
            FINISHED => Ok(Value::ABSENT),
            RUNNING => self.fail("generator already executing", "a generator cannot take items from itself"),
            _ => {
                self.changeable(generator)?;
                let mut frame = [Value::NONE; FIRST_PARAMETER as usize];
                frame[GENERATOR as usize] = generator;
                self.run(generator.aux(), &frame)
            }
        }
    }

    pub fn call_builtin(&mut self, name: &str, arguments: &[Value]) -> Outcome {
        self.call(PRELUDE.objects[PRELUDE.id(name) as usize], arguments, Value::NONE)
    }

    /// Calls any value. `keywords` is a dict or `None`.
    #[inline]
    pub fn call(&mut self, callee: Value, arguments: &[Value], keywords: Value) -> Outcome {
        // SAFETY: the arguments are borrowed for the whole call.
        unsafe { self.call_raw(callee, arguments, keywords) }
    }

    /// # Safety
    /// `arguments` is valid until the callee starts. A reference would claim more, though the callee may free them.
    pub unsafe fn call_raw(&mut self, callee: Value, arguments: *const [Value], keywords: Value) -> Outcome {
        // SAFETY: they are copied to the frame before the callee starts, and not used after that.
        let arguments = unsafe { &*arguments };
        if !callee.is(Kind::Function) {
            let hint = "a variable may be hiding a function of that name";
            return self.mistyped(callee, "'{}' object is not callable", hint);
        }
        if callee.aux() == PRELUDE.cached
            && keywords == Value::NONE
            && let Some(known) = self.recall(callee, arguments)?
        {
            return Ok(known);
        }
        let function = self.program.function(callee.aux());
        let count = arguments.len();
        if keywords == Value::NONE && function.positional == count && function.parameters() == count && count <= 6 {
            let mut frame = [callee, Value::NONE, callee, callee, callee, callee, callee, callee];
            frame[2..2 + count].copy_from_slice(arguments);
            return self.invoke(callee.aux(), &frame[..2 + count]);
        }
        let program = self.program.clone();
        let frame = self.bind(program.function(callee.aux()), callee, arguments, keywords)?;
        self.invoke(callee.aux(), &frame)
    }

    fn bind(&mut self, function: &Function, callee: Value, given: &[Value], keywords: Value) -> Outcome<Vec<Value>> {
        let first = FIRST_PARAMETER as usize;
        let (direct, rest) = given.split_at(given.len().min(function.positional));
        let mut frame = Vec::with_capacity(first + function.parameters());
        frame.extend([callee, Value::NONE]);
        frame.extend(direct);
        frame.resize(first + function.defaults.len(), Value::UNBOUND);
        if function.has_rest {
            frame.push(self.heap.array(Kind::Tuple, rest)?);
        } else if !rest.is_empty() {
            let most = counted(function.positional, "positional argument");
            return self.misfit(function, format!("takes at most {most}, but got {}", given.len()));
        }
        let others = if function.has_named { Some(self.new_dict()?) } else { None };
        frame.extend(others);
        for entry in (keywords != Value::NONE).then(|| keywords.entries()).into_iter().flatten() {
            match (function.keyword_index(entry.key), others) {
                (Some(index), _) if frame[first + index] == Value::UNBOUND => frame[first + index] = entry.value,
                (Some(_), _) => return self.misfit(function, format!("got two values for '{}'", entry.key.string())),
                (None, Some(others)) => self.store(others, entry.key, entry.value)?,
                (None, None) => return self.misfit(function, format!("has no keyword '{}'", entry.key.string())),
            }
        }
        for (index, default) in function.defaults.iter().enumerate() {
            frame[first + index] = match *default {
                _ if frame[first + index] != Value::UNBOUND => continue,
                DefaultValue::Literal(value) => value,
                DefaultValue::Stored(place) => callee.item(function.captures.len() + place),
                DefaultValue::Required => {
                    let name = function.locals[index].name.string();
                    return self.misfit(function, format!("is missing its argument '{name}'"));
                }
            };
        }
        Ok(frame)
    }

    fn misfit<T>(&mut self, function: &Function, complaint: String) -> Outcome<T> {
        let names = function.locals[..function.defaults.len()].iter().map(|local| local.name.string());
        let hint = format!("its parameters are ({})", names.collect::<Vec<_>>().join(", "));
        self.fail(format!("{}() {complaint}", function.name), hint)
    }
}
