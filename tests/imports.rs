//! Imports go one way: between the files of `src/`, and between its top-level modules.
//!
//! A name counts as imported from the file that defines it, whatever re-exports it on the way.
//! Modules under `#[cfg(test)]` are left out.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::Path;

use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Expr, Item, Token, UseTree};

/// The top-level modules. Each may import only those before it.
const LAYERS: [&str; 21] = [
    "system", "terminal", "game", "notation", "eval", "score", "tt", "budget", "search", "solve",
    "play", "jobs", "api", "engine", "local", "page", "http", "cli", "gomocup", "bench", "lab",
];
/// A top-level module, and a module or crate that it may not import all the same.
const BARRED: [(&str, &str); 3] =
    [("solve", "search"), ("api", "actix_web"), ("api", "actix_cors")];
/// Ends the look-up of a name among globs that import each other.
const MOST_RE_EXPORTS: usize = 8;

/// The segments of a path. A module's own start below the crate's root.
type Segments = Vec<String>;

#[derive(Default)]
struct Module {
    file: String,
    defines: BTreeSet<String>,
    uses: BTreeMap<String, Segments>,
    globs: Vec<Segments>,
    /// Every path in its code, those of `use` included.
    paths: Vec<Segments>,
}

fn join(start: &[String], last: impl ToString) -> Segments {
    [start, &[last.to_string()]].concat()
}

impl Module {
    fn add_use(&mut self, start: &[String], tree: &UseTree) {
        let (ident, alias) = match tree {
            UseTree::Path(path) => return self.add_use(&join(start, &path.ident), &path.tree),
            UseTree::Group(all) => return all.items.iter().for_each(|it| self.add_use(start, it)),
            UseTree::Glob(_) => {
                self.paths.push(join(start, "*"));
                return self.globs.push(start.to_vec());
            }
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(name) => (&name.ident, Some(name.rename.to_string())),
        };
        let path = if ident == "self" { start.to_vec() } else { join(start, ident) };
        self.uses.insert(alias.unwrap_or(path[path.len() - 1].clone()), path.clone());
        self.paths.push(path);
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.paths.push(path.segments.iter().map(|it| it.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        arguments.iter().flatten().for_each(|argument| self.visit_expr(argument));
        visit::visit_macro(self, call);
    }
}

fn defined_by(item: &Item) -> Option<&syn::Ident> {
    match item {
        Item::Const(it) => Some(&it.ident),
        Item::Enum(it) => Some(&it.ident),
        Item::Fn(it) => Some(&it.sig.ident),
        Item::Macro(it) => it.ident.as_ref(),
        Item::Static(it) => Some(&it.ident),
        Item::Struct(it) => Some(&it.ident),
        Item::Trait(it) => Some(&it.ident),
        Item::Type(it) => Some(&it.ident),
        _ => None,
    }
}

fn is_for_tests(attribute: &syn::Attribute) -> bool {
    let Ok(list) = attribute.meta.require_list() else { return false };
    let condition = list.tokens.to_string();
    list.path.is_ident("cfg") && condition.split(['(', ')', ',', ' ']).any(|word| word == "test")
}

#[derive(Default)]
struct Crate(BTreeMap<Segments, Module>);

impl Crate {
    fn read() -> Crate {
        let mut all = Crate::default();
        all.add_file(&[], "lib.rs");
        all
    }

    fn add_file(&mut self, path: &[String], file: &str) {
        let text = std::fs::read_to_string(Path::new("src").join(file)).expect(file);
        self.add_module(path, file, &syn::parse_file(&text).expect(file).items);
    }

    fn add_module(&mut self, path: &[String], file: &str, items: &[Item]) {
        let mut module = Module { file: file.to_owned(), ..Module::default() };
        for item in items {
            let Item::Mod(child) = item else {
                module.defines.extend(defined_by(item).map(ToString::to_string));
                module.visit_item(item);
                continue;
            };
            let path = join(path, &child.ident);
            let [flat, folder] = [".rs", "/mod.rs"].map(|end| path.join("/") + end);
            match &child.content {
                _ if child.attrs.iter().any(is_for_tests) => {}
                Some((_, items)) => self.add_module(&path, file, items),
                None if Path::new("src").join(&flat).exists() => self.add_file(&path, &flat),
                None => self.add_file(&path, &folder),
            }
        }
        self.0.insert(path.to_vec(), module);
    }

    /// The module that defines what a path names, as seen from `at`. `None` if that is in another
    /// crate, or is itself a module.
    fn definer(&self, at: &[String], path: &[String], hops: usize) -> Option<Segments> {
        let (module, (name, rest)) = (self.0.get(at)?, path.split_first()?);
        let child = join(at, name);
        let through = |start: &Segments, rest: &[String]| {
            self.definer(at, &[start, rest].concat(), hops.checked_sub(1)?)
        };
        match name.as_str() {
            "crate" => self.definer(&[], rest, hops),
            "self" => self.definer(at, rest, hops),
            "super" => self.definer(at.split_last()?.1, rest, hops),
            _ if self.0.contains_key(&child) && !rest.is_empty() => {
                self.definer(&child, rest, hops)
            }
            _ if name == "*" || module.defines.contains(name) => Some(at.to_vec()),
            _ => match module.uses.get(name) {
                Some(start) => through(start, rest),
                None => module.globs.iter().find_map(|glob| through(glob, path)),
            },
        }
    }
}

/// The shortest circle through a file.
fn circle<'a>(file: &'a str, imports: &BTreeSet<(&'a str, &'a str)>) -> Option<String> {
    let (mut chains, mut seen) = (VecDeque::from([vec![file]]), BTreeSet::new());
    while let Some(chain) = chains.pop_front() {
        for &(_, next) in imports.iter().filter(|import| chain.last() == Some(&import.0)) {
            if next == file {
                return Some(format!("{} → {file}", chain.join(" → ")));
            }
            chains.extend(seen.insert(next).then(|| [&chain[..], &[next]].concat()));
        }
    }
    None
}

#[test]
fn a_name_is_traced_to_the_file_that_defines_it() {
    let all = Crate::read();
    let [at, path] = ["notation::moves", "crate::Point::parse"]
        .map(|path| path.split("::").map(String::from).collect::<Segments>());
    assert_eq!(all.0[&all.definer(&at, &path, MOST_RE_EXPORTS).unwrap()].file, "game/point.rs");
    let imports = BTreeSet::from([("a", "b"), ("b", "c"), ("c", "b")]);
    assert_eq!(["a", "b"].map(|file| circle(file, &imports)), [None, Some("b → c → b".into())]);
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let all = Crate::read();
    let mut imports = BTreeSet::new();
    for (at, from) in &all.0 {
        let definers = from.paths.iter().filter_map(|path| all.definer(at, path, MOST_RE_EXPORTS));
        imports.extend(definers.map(|to| (from.file.as_str(), all.0[&to].file.as_str())));
    }
    imports.retain(|(from, to)| from != to);
    let circles = Vec::from_iter(all.0.values().filter_map(|it| circle(&it.file, &imports)));
    assert!(circles.is_empty(), "\n{}", circles.join("\n"));
}

#[test]
fn a_top_level_module_imports_only_those_below_it() {
    let all = Crate::read();
    let layer = |module: &[String]| LAYERS.iter().position(|name| module[0] == *name);
    let is_barred = |from: &[String], to: &[String]| BARRED.contains(&(&from[0], &to[0]));
    let mut faults = BTreeSet::new();
    for (at, module) in all.0.iter().filter(|(_, module)| module.file != "lib.rs") {
        if layer(at).is_none() {
            faults.insert(format!("{} is in no layer", at[0]));
            continue;
        }
        for path in &module.paths {
            let is_fault = match all.definer(at, path, MOST_RE_EXPORTS) {
                Some(to) => to.is_empty() || layer(&to) > layer(at) || is_barred(at, &to),
                None => is_barred(at, path),
            };
            faults.extend(is_fault.then(|| format!("{} uses {}", module.file, path.join("::"))));
        }
    }
    assert!(faults.is_empty(), "\n{}", Vec::from_iter(faults).join("\n"));
}
