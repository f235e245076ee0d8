//! Leads from each primitive operation to the method that runs it.

use super::{Machine, Outcome, guarded};
use crate::form::{Prim, with_prims};
use crate::heap::Value;

macro_rules! dispatch {
    ($($name:ident $method:ident($($argument:ident),*);)*) => {
        pub(super) fn apply(prim: Prim, machine: &mut Machine, arguments: &[Value]) -> Outcome {
            match (prim, arguments) {
                $((Prim::$name, &[$($argument),*]) => machine.$method($($argument),*),)*
                _ => unreachable!("{prim:?} got {} arguments", arguments.len()),
            }
        }

        /// A C function of the machine and the arguments, which returns `None` for a fault.
        pub(crate) fn address_of(prim: Prim) -> *const () {
            match prim {
                $(Prim::$name => {
                    extern "C" fn call(machine: &mut Machine, $($argument: Value),*) -> Option<Value> {
                        guarded(machine, |machine| machine.$method($($argument),*)).ok()
                    }
                    call as *const ()
                })*
            }
        }
    };
}
with_prims!(dispatch);

impl Machine {
    /// For the primitives that only tell the compiler a type, which the caller has made sure of.
    fn itself(&mut self, value: Value) -> Outcome {
        Ok(value)
    }

    fn never_run(&mut self, _: Value) -> Outcome {
        unreachable!("lowering replaces this primitive")
    }

    fn never_run_pair(&mut self, source: Value, _: Value) -> Outcome {
        self.never_run(source)
    }
}
