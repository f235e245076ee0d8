//! Generates the page's types from the protocol's, and holds the committed file to them.

use std::collections::BTreeMap;
use std::path::Path;

use ts_rs::{Config, TS, TypeVisitor};

use crate::{About, Problem, Question};

const HEAD: &str = "\
// Generated from the types of grundy-api. After changing them, run: GRUNDY_UPDATE=1 cargo test -p grundy-api

/** A whole number, as its digits where a double would round it. */
export type Int = number | string;
";

pub(crate) struct Declarations {
    config: Config,
    types: BTreeMap<String, String>,
    requests: String,
    answers: String,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + ?Sized + 'static>(&mut self) {
        if T::output_path().is_none() {
            return;
        }
        let declaration = T::decl(&self.config);
        match self.types.insert(T::ident(&self.config), declaration.clone()) {
            Some(earlier) => assert_eq!(earlier, declaration, "two types have one name"),
            None => T::visit_dependencies(self),
        }
    }
}

impl Declarations {
    pub fn route<G: TS + 'static, Q: Question<Answer: TS> + TS + 'static>(&mut self, name: &str) {
        self.requests += &format!("  {name}: {} & {};\n", G::name(&self.config), Q::name(&self.config));
        self.answers += &format!("  {name}: {};\n", Q::Answer::name(&self.config));
        self.visit::<G>();
        self.visit::<Q>();
        self.visit::<Q::Answer>();
    }

    pub fn gameless_route<Q: TS + 'static, A: TS + 'static>(&mut self, name: &str) {
        self.requests += &format!("  {name}: {};\n", Q::name(&self.config));
        self.answers += &format!("  {name}: {};\n", A::name(&self.config));
        self.visit::<Q>();
        self.visit::<A>();
    }
}

#[test]
fn the_pages_types_are_those_of_the_protocol() {
    let config = Config::new().with_large_int("Int");
    let mut all = Declarations { config, types: BTreeMap::new(), requests: String::new(), answers: String::new() };
    crate::routes::declare(&mut all);
    all.visit::<About>();
    all.visit::<Problem>();
    all.visit::<grundy_engine::ProgressReport>();
    let Declarations { types, requests, answers, .. } = all;
    let types: String =
        types.values().map(|declaration| format!("\nexport {}\n", declaration.replace(" \n", "\n"))).collect();
    let generated = format!(
        "{HEAD}{types}\nexport interface Requests {{\n{requests}}}\n\nexport interface Answers {{\n{answers}}}\n"
    );

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../web/src/api/types.ts");
    if std::env::var_os("GRUNDY_UPDATE").is_some() {
        std::fs::write(&path, &generated).unwrap();
    }
    let committed = std::fs::read_to_string(&path).unwrap();
    assert!(committed.lines().eq(generated.lines()), "{} is out of date: see its first line", path.display());
}
