//! A C++ expression, and the spelling of names, literals and comments.

use grundy_text::joined;

use crate::script::names::lists;

/// How tightly an expression holds together, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Choice,
    Or,
    And,
    Comparison,
    /// All of them, and the shifts, so that they get the brackets which `-Wparentheses` wants.
    Bitwise,
    Sum,
    Product,
    Unary,
    Postfix,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Value,
    Bool,
    /// A number or string of C++, which converts to a `Value`.
    Literal,
}

#[derive(Clone, Debug)]
pub struct Code {
    pub text: String,
    pub level: Level,
    pub kind: Type,
}

impl Code {
    pub fn new(text: impl Into<String>, level: Level, kind: Type) -> Self {
        Self { text: text.into(), level, kind }
    }

    /// A name or a call.
    pub fn value(text: impl Into<String>) -> Self {
        Self::new(text, Level::Postfix, Type::Value)
    }

    pub fn call(function: &str, arguments: impl IntoIterator<Item = Self>) -> Self {
        Self::value(format!("{function}({})", listed(arguments)))
    }

    pub fn braces(items: impl IntoIterator<Item = Self>) -> Self {
        Self::value(format!("{{{}}}", listed(items)))
    }

    pub fn at(&self, level: Level) -> String {
        if self.level >= level { self.text.clone() } else { format!("({})", self.text) }
    }

    pub fn into_value(self) -> Self {
        if self.kind == Type::Value { self } else { Self::call("Value", [self]) }
    }

    /// What a method or an index can follow.
    pub fn receiver(self) -> String {
        self.into_value().at(Level::Postfix)
    }

    /// What `if`, `!`, `&&` and `?` can test.
    pub fn into_test(self) -> Self {
        if self.kind == Type::Literal { self.into_value() } else { self }
    }

    pub fn negated(self) -> Self {
        Self::new(format!("!{}", self.into_test().at(Level::Unary)), Level::Comparison, Type::Bool)
    }

    /// An operator of `Value`, which needs one on either side.
    pub fn binary(left: Self, symbol: &str, right: Self, level: Level) -> Self {
        let left = if right.kind == Type::Value { left } else { left.into_value() };
        let (least_left, least_right, kind) = match level {
            Level::Comparison => (Level::Sum, Level::Sum, Type::Bool),
            Level::Bitwise => (Level::Product, Level::Product, Type::Value),
            Level::Sum => (Level::Sum, Level::Product, Type::Value),
            _ => (Level::Product, Level::Unary, Type::Value),
        };
        Self::new(format!("{} {symbol} {}", left.at(least_left), right.at(least_right)), level, kind)
    }

    /// Joins tests by `&&` or `||`.
    pub fn logical(mut tests: Vec<Self>, level: Level) -> Self {
        if tests.len() == 1 {
            return tests.remove(0);
        }
        let tests = tests
            .into_iter()
            .map(|test| if test.level == level { test.text } else { test.into_test().at(Level::Comparison) });
        Self::new(joined(tests, if level == Level::And { " && " } else { " || " }), level, Type::Bool)
    }

    pub fn choice(test: Self, then: Self, otherwise: Self) -> Self {
        let then = if otherwise.kind == Type::Value { then } else { then.into_value() };
        let text = format!("{} ? {} : {}", test.into_test().at(Level::Or), then.at(Level::Or), otherwise.text);
        Self::new(text, Level::Choice, Type::Value)
    }

    /// The same after some statements, as one expression.
    pub fn after(self, statements: &[String]) -> Self {
        match statements {
            [] => self,
            _ => Self::new(
                format!("[&] {{ {} return {}; }}()", statements.join(" "), self.text),
                Level::Postfix,
                self.kind,
            ),
        }
    }
}

fn listed(items: impl IntoIterator<Item = Code>) -> String {
    joined(items.into_iter().map(|item| item.text), ", ")
}

pub fn string_literal(text: &str) -> Code {
    let mut out = String::from('"');
    for byte in text.bytes() {
        match byte {
            b'\n' => out += "\\n",
            // Two question marks may start a trigraph.
            b'?' if out.ends_with('?') => out += "\\?",
            b'"' | b'\\' => out.extend(['\\', byte.into()]),
            b' '..=b'~' => out.push(byte.into()),
            _ => out += &format!("\\{byte:03o}"),
        }
    }
    Code::new(out + "\"", Level::Postfix, Type::Literal)
}

/// One line of any text, which cannot reach beyond its end.
pub fn comment(text: &str) -> String {
    let text = grundy_text::escape_controls(&text.replace('\t', " ")).replace("??/", "?? /");
    let text = text.replace(|letter| matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'), "");
    let end = if text.trim_end().ends_with('\\') { " ." } else { "" };
    format!("// {text}").trim_end().to_owned() + end
}

const KEYWORDS: &str = "alignas alignof and and_eq asm auto bitand bitor bool case catch char char16_t char32_t \
    char8_t class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit decltype \
    default delete do double dynamic_cast enum explicit export extern false float friend goto inline int long \
    mutable namespace new noexcept not_eq nullptr operator or_eq private protected public register reinterpret_cast \
    requires short signed sizeof static static_assert static_cast struct switch template this thread_local throw \
    true typedef typeid typename typeof union unsigned using virtual void volatile wchar_t xor xor_eq";
/// Those of the headers that a program includes, and the program's own.
const MACROS: &str = "alloca errno linux offsetof stderr stdin stdout unix BUFSIZ CHAR_BIT DOMAIN EOF HUGE INFINITY \
    MAXFLOAT NAN NGREG NULL OVERFLOW UNDERFLOW WEOF EDOM EIO ELOOP ERANGE EPERM ETIME EBUSY EEXIST EADV BIG_ENDIAN \
    BYTE_ORDER RESUME YIELD Value Loop Cell Rest Arguments field omitted resume_at rules std top_level yielded";
const MACRO_PREFIXES: [&str; 9] = ["__", "M_", "REG_", "SEEK_", "EXIT_", "FP_", "LC_", "HUGE_", "CLOCK"];
const LIMITS: &str = "INT UINT LONG ULONG LLONG ULLONG SIZE RAND CHAR WCHAR TMP INT32 INT64 UINT32 UINT64";

/// Whether C++ or its headers have a use for the name.
pub fn is_reserved(name: &str) -> bool {
    lists(KEYWORDS, name)
        || lists(MACROS, name)
        || MACRO_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) && !name.ends_with('_')
        || name.strip_suffix("_MAX").or(name.strip_suffix("_MIN")).is_some_and(|kind| lists(LIMITS, kind))
}

/// How a method or a field is spelt.
pub fn member_name(name: &str) -> String {
    format!("{name}{}", if is_reserved(name) || name == "size_of" { "_" } else { "" })
}
