//! Calls, and functions and methods of the library as values.

use grundy_text::{joined, quote};
use itertools::Itertools;
use ruff_python_ast::{self as ast, Expr};
use ruff_text_size::Ranged;

use super::code::{Code, Type, member_name, string_literal};
use super::expressions::{lacking, unstarred};
use super::library::{Library, METHOD_PREFIX};
use super::signature::{Parameter, Role, Signature};
use super::translator::{Translated, Translator};
use crate::script::names::items_of;

pub const TYPES: &str = "builtins.int builtins.float builtins.str builtins.list builtins.tuple builtins.set \
    builtins.frozenset builtins.dict collections.Counter collections.defaultdict collections.deque";

impl<'a> Translator<'a> {
    pub fn is_plain_function(&self, name: &ast::ExprName) -> bool {
        let id = self.names.id_of(name);
        self.plain_functions.contains(&id) || self.records.of(id).is_some()
    }

    /// The library's name for an expression that means something of Python's.
    fn library_name(&self, expr: &Expr) -> Translated<Option<String>> {
        let paths = self.names.paths(expr);
        let is_of_library = |owner: &Expr| {
            let name = self.names.paths(owner).iter().find_map(|path| Library::name_for(self.offers, path));
            name.is_some_and(|name| self.offers[&name].is_none()) || self.names.means(owner, TYPES)
        };
        match paths.iter().find_map(|path| Library::name_for(self.offers, path)) {
            None if !paths.is_empty() && !expr.as_attribute_expr().is_some_and(|it| is_of_library(&it.value)) => {
                let path = if self.names.stars.is_empty() {
                    &paths[0]
                } else {
                    paths[0].rsplit('.').next().unwrap_or_default()
                };
                lacking(expr, &quote(path.trim_start_matches("builtins.")))
            }
            name => Ok(name),
        }
    }

    pub fn library_value(&mut self, expr: &'a Expr) -> Translated<Option<Code>> {
        if self.names.means(expr, "grundy.omitted") {
            return Ok(Some(Code::value("omitted")));
        }
        if self.names.means(expr, "builtins.isinstance") {
            return lacking(expr, "`isinstance` as a value");
        }
        Ok(self.library_name(expr)?.map(|name| {
            let code = Code::value(self.helper(&name));
            if self.offers[&name].is_some() { self.call_helper("function", [code]) } else { code }
        }))
    }

    fn method(&self, method: &ast::ExprAttribute) -> Translated<&'a Signature> {
        let found = self.offers.get(&format!("{METHOD_PREFIX}{}", member_name(&method.attr))).and_then(Option::as_ref);
        found.map_or_else(|| lacking(&method.attr, &quote(format!(".{}", method.attr))), Ok)
    }

    /// `text.join` or `int.bit_count`, without a call.
    pub fn method_value(&mut self, method: &'a ast::ExprAttribute) -> Translated<Code> {
        let (parameters, owner) = (&self.method(method)?.parameters, self.spare_name("owner", 0));
        let names = (1..=parameters.len()).map(|place| self.spare_name("given", place)).collect_vec();
        let kind = |it: &Parameter| if it.role == Role::Rest { "Arguments" } else { "Value" };
        let mut declared = parameters.iter().zip(&names).map(|(it, name)| format!("{} {name}", kind(it))).collect_vec();
        let is_unbound = self.names.means(&method.value, TYPES);
        let captures = if is_unbound {
            String::new()
        } else {
            format!("{owner} = {}", self.expr(&method.value)?.into_value().text)
        };
        declared.splice(..0, is_unbound.then(|| format!("Value {owner}")));
        let call = self.call_method(Code::value(owner), &method.attr, names.into_iter().map(Code::value));
        let lambda = format!("[{captures}]({}) {{ return {}; }}", joined(declared, ", "), call.text);
        Ok(self.call_helper("function", [Code::value(lambda)]))
    }

    pub fn call(&mut self, call: &'a ast::ExprCall) -> Translated<Code> {
        let ast::Arguments { args, keywords, .. } = &call.arguments;
        let is_simple = keywords.is_empty() && !args.iter().any(Expr::is_starred_expr);
        match (
            self.names.meaning(&call.func, "builtins.isinstance builtins.min builtins.max grundy.is_given").as_deref(),
            &**args,
        ) {
            (Some("builtins.isinstance"), [value, types]) => return self.isinstance(value, types),
            (Some("grundy.is_given"), [value]) => {
                return Ok(Code { kind: Type::Bool, ..Code::call("is_given", [self.expr(value)?]) });
            }
            (Some(path), [a, b]) if is_simple => {
                let (before, codes) = self.in_order(&[a, b])?;
                return Ok(self
                    .call_helper(if path == "builtins.min" { "lesser" } else { "greater" }, codes)
                    .after(&before));
            }
            _ => {}
        }
        if let Some(name) = self.library_name(&call.func)?
            && let Some(signature) = &self.offers[&name]
        {
            let Some((before, codes)) = self.bound(call, signature)? else { return self.call_of_value(call) };
            return Ok(self.call_helper(&name, codes).after(&before));
        }
        match &*call.func {
            Expr::Name(name) => self.call_of_name(call, name),
            Expr::Attribute(it) if it.attr.as_str() == "_replace" => self.replacement(call, &it.value),
            Expr::Attribute(it) if it.attr.as_str() == "_make" && is_simple => {
                let items = self.exprs(args)?;
                Ok(self.call_helper("tuple", items))
            }
            Expr::Attribute(it)
                if !self.names.means(&it.value, TYPES) && (self.method(it).is_ok() || !self.records.has(&it.attr)) =>
            {
                let (signature, owner) = (self.method(it)?, self.expr(&it.value)?);
                let Some((mut before, codes)) = self.bound(call, signature)? else { return self.call_of_value(call) };
                let name = self.spare_name("owner", 0);
                before.splice(..0, (!before.is_empty()).then(|| format!("Value {name} = {};", owner.text)));
                Ok(self
                    .call_method(if before.is_empty() { owner } else { Code::value(name) }, &it.attr, codes)
                    .after(&before))
            }
            _ => self.call_of_value(call),
        }
    }

    fn call_of_name(&mut self, call: &'a ast::ExprCall, name: &'a ast::ExprName) -> Translated<Code> {
        let (variable, is_plain) = (self.names.of(name), self.is_plain_function(name));
        let known = variable.definition().filter(|it| it.decorator_list.iter().all(|it| self.names.is_cache(it)));
        let lambda = variable.assigned_values().find_map(Expr::as_lambda_expr).filter(|_| variable.bindings.len() == 1);
        let signature = match (self.records.of(self.names.id_of(name)), known, lambda) {
            (Some(record), ..) => {
                let field = |name: &String| Parameter { name: name.clone(), role: Role::Plain, is_required: true };
                Signature { parameters: record.fields.iter().map(field).collect(), result: Type::Value }
            }
            (_, Some(function), _) => Signature::of_python(Some(&function.parameters)),
            (.., Some(lambda)) => Signature::of_python(lambda.parameters.as_deref()),
            _ => return self.call_of_value(call),
        };
        let is_variadic = signature.place_of(Role::Rest).or(signature.place_of(Role::Named)).is_some();
        let bound = if is_plain || !is_variadic { self.bound(call, &signature)? } else { None };
        let Some((before, codes)) = bound else { return self.call_of_value(call) };
        self.uses.extend((!is_plain).then(|| "operator()".to_owned()));
        Ok(Code::call(&self.variable(name).receiver(), codes).after(&before))
    }

    /// A call of a function whose parameters are not known.
    fn call_of_value(&mut self, call: &'a ast::ExprCall) -> Translated<Code> {
        let ast::Arguments { args, keywords, .. } = &call.arguments;
        if let Some(keyword) = keywords.first() {
            return lacking(keyword, "a keyword argument of this call");
        }
        let (before, mut codes) =
            self.in_order(&[&*call.func].into_iter().chain(args.iter().map(unstarred)).collect_vec())?;
        let callee = codes.remove(0);
        if args.iter().any(Expr::is_starred_expr) {
            let given = self.rest(args.iter().map(Expr::is_starred_expr).zip(codes).collect());
            return Ok(self.call_helper("call_with", [callee, given]).after(&before));
        }
        self.helper("operator()");
        Ok(Code::call(&callee.receiver(), codes).after(&before))
    }

    /// What a `*rest` parameter gets of arguments, where those marked `true` are unpacked.
    fn rest(&mut self, mut given: Vec<(bool, Code)>) -> Code {
        let source = match given[..] {
            _ if given.iter().all(|(is_starred, _)| !is_starred) => {
                return Code::braces(given.into_iter().map(|(_, code)| code));
            }
            [_] => given.remove(0).1,
            _ => self.joined(given),
        };
        self.call_helper("spread", [source])
    }

    /// One argument for each parameter, after any statements that keep their order. `None` if `*` hides their places.
    fn bound(
        &mut self,
        call: &'a ast::ExprCall,
        signature: &Signature,
    ) -> Translated<Option<(Vec<String>, Vec<Code>)>> {
        let (ast::Arguments { args, keywords, .. }, parameters) = (&call.arguments, &signature.parameters);
        let (plain, rest) =
            (parameters.iter().take_while(|it| it.role == Role::Plain).count(), signature.place_of(Role::Rest));
        if args.iter().enumerate().any(|(place, it)| it.is_starred_expr() && (place < plain || rest.is_none())) {
            return Ok(None);
        }
        if let Some(extra) = args.get(plain).filter(|_| rest.is_none()) {
            return lacking(extra, "this argument");
        }
        let given = args.iter().map(unstarred).chain(keywords.iter().map(|keyword| &keyword.value)).collect_vec();
        let is_in_braces = rest == Some(0) && keywords.is_empty();
        let (before, mut codes) = if is_in_braces { (Vec::new(), self.exprs(given)?) } else { self.in_order(&given)? };
        let by_keyword = codes.split_off(args.len());
        let others = codes.split_off(plain.min(args.len()));
        let mut slots = codes.into_iter().map(Some).pad_using(parameters.len(), |_| None).collect_vec();
        if let Some(rest) = rest {
            slots[rest] = Some(self.rest(args.iter().skip(plain).map(Expr::is_starred_expr).zip(others).collect()));
        }
        let (mut named, for_named) = (Vec::new(), signature.place_of(Role::Named));
        for (keyword, code) in keywords.iter().zip(by_keyword) {
            let Some(name) = keyword.arg.as_deref() else { return lacking(keyword, "`**` in a call") };
            let is_meant = |it: &Parameter| it.name == name && matches!(it.role, Role::Plain | Role::KeywordOnly);
            match parameters.iter().position(is_meant) {
                Some(place) => slots[place] = Some(code),
                None if for_named.is_some() => named.push(Code::braces([string_literal(name), code])),
                None => return lacking(keyword, &format!("the argument {}", quote(name))),
            }
        }
        if let Some(place) = for_named.filter(|_| !named.is_empty()) {
            slots[place] = Some(self.call_helper("dict_of", [Code::braces(named)]));
        }
        if parameters.iter().zip(&slots).any(|(parameter, slot)| parameter.is_required && slot.is_none()) {
            return lacking(call.range(), "a call that lacks an argument");
        }
        slots.truncate(slots.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        Ok(Some((before, slots.into_iter().map(|slot| slot.unwrap_or_else(|| Code::value("omitted"))).collect())))
    }

    fn isinstance(&mut self, value: &'a Expr, types: &'a Expr) -> Translated<Code> {
        let mut masks = Vec::new();
        for kind in items_of(types).unwrap_or(std::slice::from_ref(types)) {
            let mask =
                self.names.paths(kind).iter().find_map(|path| Library::name_for(self.offers, &format!("{path}_type")));
            masks.push(mask.map_or_else(|| lacking(kind, "a test for this type"), Ok)?);
        }
        self.uses.extend(masks.iter().cloned());
        let arguments =
            [self.expr(value)?, Code::value(if masks.is_empty() { "0".to_owned() } else { masks.join(" | ") })];
        Ok(self.call_helper("isinstance", arguments))
    }

    /// `record._replace(field=value)`.
    fn replacement(&mut self, call: &'a ast::ExprCall, record: &'a Expr) -> Translated<Code> {
        let (copy, record) = (self.spare_name("changed", 0), self.expr(record)?);
        let mut before = vec![format!("Value {copy} = {};", self.call_helper("list", [record]).text)];
        for keyword in &call.arguments.keywords {
            let place = keyword.arg.as_ref().and_then(|field| self.records.place_in_tuples(field));
            let Some(place) = place else { return lacking(keyword, "replacing this field") };
            let item = self.call_method(Code::value(&copy), "at", [Code::value(place.to_string())]);
            before.push(format!("{} = {};", item.text, self.expr(&keyword.value)?.text));
        }
        Ok(self.call_helper("tuple", [Code::value(copy)]).after(&before))
    }
}
